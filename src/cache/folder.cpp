#include "cache/folder.hpp"
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdio>
#include <ctime>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/units.hpp"
#include "cache/key.hpp"

namespace oclze::cache {
namespace {

constexpr std::string_view entry_suffix = ".program";
constexpr std::string_view lock_suffix = ".lock";
constexpr std::uint64_t largest_entry = std::uint64_t{1} << 30;
/// A lock or a partial file of this age has lost its writer.
constexpr std::time_t abandoned_after_s = 3600;

bool others_can_write(const struct stat& status) {
  return (status.st_mode & (S_IWGRP | S_IWOTH)) != 0;
}

Result<void> check_private(const fs::path& folder) {
  struct stat status {};
  if (stat(folder.c_str(), &status) != 0) {
    if (errno == ENOENT) return {};
    return file_error("use the folder", folder, errno);
  }
  const char* fault = !S_ISDIR(status.st_mode)     ? "is not a folder"
                      : status.st_uid != geteuid() ? "belongs to another user"
                      : others_can_write(status) ? "can be written by other users; chmod it to 700"
                                                 : nullptr;
  if (fault != nullptr) return make_error(ErrorKind::system, "{} {}", folder.native(), fault);
  return {};
}

bool is_named_by_key(const fs::path& path, std::string_view suffix) {
  const std::string name = path.filename();
  return name.find_first_not_of("0123456789abcdef") == key_digits &&
         name.substr(key_digits) == suffix;
}

struct OwnFile {
  fs::path path;
  bool is_entry;
  std::uint64_t bytes;
  /// Seconds and nanoseconds.
  std::pair<std::time_t, long> used;
};

/// The user may have named a folder that holds other things too.
std::vector<OwnFile> own_files(const fs::path& folder) {
  std::vector<OwnFile> files;
  for (fs::path& path : list_folder(folder)) {
    const bool is_entry = is_named_by_key(path, entry_suffix);
    if (!is_entry && !is_named_by_key(path, lock_suffix) && !is_staging_name(path)) continue;
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
    files.push_back({std::move(path),
                     is_entry,
                     static_cast<std::uint64_t>(status.st_size),
                     {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
  }
  return files;
}

void count(CacheUsage& usage, const OwnFile& file) {
  usage.entries += file.is_entry ? 1 : 0;
  usage.bytes += file.bytes;
}

/// Access times are often off, and the kernel's own "now" is too coarse to order uses.
void mark_used(const fs::path& entry) {
  std::error_code ignored;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), ignored);
}

}  // namespace

Result<Folder> Folder::at(fs::path path, std::uint64_t max_bytes) {
  OCLZE_TRY(check_private(path));
  return Folder(std::move(path), max_bytes);
}

Result<void> Folder::create() const {
  fs::path partial;
  for (const fs::path& part : path_) {
    partial /= part;
    if (access(partial.c_str(), F_OK) != 0 && mkdir(partial.c_str(), 0700) != 0 &&
        errno != EEXIST) {
      return system_error("cannot create the folder " + path_.native(), errno);
    }
  }
  return check_private(path_);  // Someone else may have made it first.
}

fs::path Folder::entry_path(std::string_view key) const {
  return path_ / fmt::format("{}{}", key, entry_suffix);
}

fs::path Folder::lock_path(std::string_view key) const {
  return path_ / fmt::format("{}{}", key, lock_suffix);
}

std::optional<Entry> Folder::read(std::string_view key) const {
  // The open file is checked, not its name: the folder may have been swapped since its own check.
  const fs::path path = entry_path(key);
  const Descriptor file = open_file(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) return std::nullopt;
  const auto size = static_cast<std::size_t>(status.st_size);
  if (!S_ISREG(status.st_mode) || status.st_uid != geteuid() || others_can_write(status) ||
      size > largest_entry) {
    return std::nullopt;
  }

  auto entry = decode(key, file.read_all(size).value_or(""));
  if (entry) mark_used(path);
  return entry;
}

Result<void> Folder::write(std::string_view key, const Entry& entry) const {
  const std::string contents = encode(key, entry);
  if (const auto limit = std::min(max_bytes_, largest_entry); contents.size() > limit) {
    return make_error(ErrorKind::system, "its {} are over the limit of {}",
                      format_bytes(contents.size()), format_bytes(limit));
  }
  // No fsync: what a power cut leaves of it fails the checksum.
  const Staging staging(path_);
  OCLZE_TRY(write_new_file(staging.path(), contents, 0600));
  mark_used(staging.path());
  const fs::path path = entry_path(key);
  // It is gone if the cache has just been cleared.
  if (std::rename(staging.path().c_str(), path.c_str()) != 0 && errno != ENOENT) {
    return file_error("create", path, errno);
  }
  evict(path);
  return {};
}

void Folder::evict(const fs::path& kept) const {
  auto files = own_files(path_);
  // Clocks differ between the hosts that share a folder, so the new entry may not be the latest.
  std::ranges::sort(files, std::greater(),
                    [&](const OwnFile& file) { return std::pair(file.path == kept, file.used); });

  const std::time_t now = std::time(nullptr);
  std::uint64_t bytes = 0;
  for (const OwnFile& file : files) {
    if (file.is_entry) bytes += file.bytes;
    if (file.is_entry ? bytes > max_bytes_ : now - file.used.first > abandoned_after_s) {
      unlink(file.path.c_str());
    }
  }
}

CacheUsage Folder::usage() const {
  CacheUsage held{.directory = path_, .max_bytes = max_bytes_};
  for (const OwnFile& file : own_files(path_)) count(held, file);
  return held;
}

Result<CacheUsage> Folder::clear() const {
  CacheUsage removed{.directory = path_, .max_bytes = max_bytes_};
  for (const OwnFile& file : own_files(path_)) {
    if (unlink(file.path.c_str()) == 0) {
      count(removed, file);
    } else if (errno != ENOENT) {
      return file_error("remove", file.path, errno);
    }
  }
  return removed;
}

}  // namespace oclze::cache
