#include "base/files.hpp"
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <functional>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/random_name.hpp"

namespace oclze {
namespace {

/// A staging name is gone before anyone reads the message, so the folder above stands for it.
Error write_error(const fs::path& path, int error_number) {
  fs::path folder;
  for (const fs::path& part : path) {
    if (is_staging_name(part))
      return file_error("write in", folder.empty() ? "." : folder, error_number);
    folder /= part;
  }
  return file_error("write", path, error_number);
}

bool is_safe_in_file_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '.';
}

constexpr std::string_view staging_prefix = ".oclze-partial-";

}  // namespace

bool exceeds_file_size_limit(std::size_t size) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur;
}

bool is_staging_name(const fs::path& path) {
  return path.filename().native().starts_with(staging_prefix);
}

Result<std::string> read_file(const fs::path& path, std::size_t limit) {
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  const Descriptor file = open_file(path, O_RDONLY | O_NONBLOCK);
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) return file_error("read", path, errno);
  if (!S_ISREG(status.st_mode)) {
    return make_error(ErrorKind::invalid_argument, "{} is not a regular file", path.native());
  }
  if (static_cast<std::size_t>(status.st_size) > limit) {
    return make_error(ErrorKind::invalid_argument, "{} is larger than the limit of {} bytes",
                      path.native(), limit);
  }

  auto contents = file.read_all(static_cast<std::size_t>(status.st_size));
  if (!contents) return file_error("read", path, errno);
  return *std::move(contents);
}

Result<void> write_new_file(const fs::path& path, ByteView contents, unsigned mode) {
  if (exceeds_file_size_limit(contents.size())) return write_error(path, EFBIG);
  Descriptor file = open_file(path, O_WRONLY | O_CREAT | O_EXCL, mode);
  // A network file system reports a full disk only on close.
  if (!file || !file.write_all(contents) || !file.close()) return write_error(path, errno);
  return {};
}

Result<void> make_directories(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) return file_error("create the folder", path, error.value());
  return {};
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::error_code ignored;
  std::vector<fs::path> entries(fs::directory_iterator(folder, ignored), {});
  std::ranges::sort(entries);
  return entries;
}

Result<std::vector<fs::path>> list_unless_denied(const fs::path& folder) {
  if (access(folder.c_str(), R_OK | X_OK) != 0 && errno == EACCES)
    return file_error("read", folder, EACCES);
  return list_folder(folder);
}

std::string safe_file_name(std::string_view name) {
  constexpr std::size_t longest = 120;
  const bool bad_start = name.empty() || name.front() == '.';
  if (!bad_start && name.size() <= longest && std::ranges::all_of(name, is_safe_in_file_name)) {
    return std::string(name);
  }
  const std::string suffix = fmt::format("-{}", Hasher().add(name).hex());
  std::string stem = fmt::format("{}{}", bad_start ? "_" : "", name);
  stem.resize(std::min(stem.size(), longest - suffix.size()));
  std::ranges::replace_if(stem, std::not_fn(is_safe_in_file_name), '_');
  return stem + suffix;
}

Result<bool> publish_file(const fs::path& path, ByteView contents) {
  const Staging staging(path.parent_path());
  OCLZE_TRY(write_new_file(staging.path(), contents));
  return staging.publish(path);
}

Staging::Staging(const fs::path& folder) {
  // Process ids repeat between the containers and hosts that share a folder.
  path_ = folder / fmt::format("{}{:.16}", staging_prefix, random_name());
}

Staging::~Staging() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Result<bool> Staging::publish(const fs::path& target) const {
  // rename() refuses to replace a folder with contents, but would replace a file; link() never
  // does. NFS has only links, and FAT and many shared folders only the flag.
  std::error_code ignored;
  const char* from = path_.c_str();
  const char* to = target.c_str();
  int status = fs::is_directory(path_, ignored) ? std::rename(from, to) : link(from, to);
  if (status != 0 && (errno == EPERM || errno == EOPNOTSUPP || errno == ENOSYS))
    status = renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
  if (status == 0) return true;
  if (errno == EEXIST || errno == ENOTEMPTY) return false;
  return file_error("create", target, errno);
}

}  // namespace oclze
