#include "capture/folder.hpp"
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/units.hpp"
#include "capture/manifest.hpp"

namespace oclze::capture {
namespace {

constexpr unsigned private_folder = 0700;
constexpr unsigned private_file = 0600;

/// Gives false if the name is taken.
Result<bool> make_private_folder(const fs::path& path) {
  if (mkdir(path.c_str(), private_folder) == 0) return true;
  if (errno == EEXIST) return false;
  return file_error("create the folder", path, errno);
}

std::string code_file(InputKind kind, std::size_t unit) {
  return fmt::format("program{}.{}", unit > 0 ? fmt::format("-{}", unit) : "", file_ending(kind));
}

/// A symbolic link could lead out of the folder, though the manifest's name does not.
Result<std::string> read_inside(const fs::path& folder, const std::string& file,
                                std::size_t limit) {
  std::error_code error;
  const fs::path root = fs::canonical(folder, error);
  const fs::path path = fs::canonical(root / file, error);
  if (error) return file_error("read", file, error.value());
  if (std::ranges::mismatch(root, path).in1 != root.end())
    return make_error(ErrorKind::invalid_argument, "{} leads outside the capture", file);
  return read_file(path, limit);
}

Result<void> load(const fs::path& folder, Blob& blob) {
  std::error_code error;
  if (const auto size = fs::file_size(folder / blob.file, error); !error && size != blob.size) {
    return make_error(ErrorKind::invalid_argument, "{} has {} bytes, and had {} when captured",
                      blob.file, size, blob.size);
  }
  blob.bytes = OCLZE_TRY(read_inside(folder, blob.file, blob.size));
  if (wide_hash(blob.bytes) == blob.hash) return {};
  return make_error(ErrorKind::invalid_argument, "{} has changed since it was captured", blob.file);
}

Result<void> load_all(const fs::path& folder, Launch& launch) {
  for (Unit& unit : launch.program.units) {
    const auto code = load(folder, unit.code);
    if (!code && unit.kind == InputKind::source) {
      return make_error(code.error().kind, "{}; to try an edit, give a copy to --source",
                        code.error().message);
    }
    OCLZE_TRY(code);
    for (Header& header : unit.headers) OCLZE_TRY(load(folder, header.text));
  }
  for (Memory& memory : launch.memory) {
    if (memory.before) OCLZE_TRY(load(folder, *memory.before));
    if (memory.after) OCLZE_TRY(load(folder, *memory.after));
  }
  return {};
}

Error refusal_of(const fs::path& folder, Error cause) {
  return in_context(fmt::format("the capture {} cannot be used", folder.native()),
                    std::move(cause));
}

}  // namespace

const char* file_ending(InputKind kind) {
  constexpr std::array endings{"cl", "spv", "bin"};
  return endings.at(static_cast<std::size_t>(kind));
}

std::string include_folder(std::size_t unit) {
  return unit > 0 ? fmt::format("include-{}", unit) : "include";
}

bool fits_include_folder(const fs::path& name) {
  return name.is_relative() && name.has_filename() && std::ranges::count(name, "..") == 0;
}

Result<void> note_requests(const fs::path& recording, std::string_view requests) {
  OCLZE_TRY(make_private_folder(recording / layout::captures));
  OCLZE_TRY(publish_file(recording / layout::captures / layout::requests, requests));
  return {};
}

Result<Writer> Writer::create(const fs::path& recording, Launch& launch, TakeRoom take_room) {
  const fs::path all = recording / layout::captures;
  OCLZE_TRY(make_private_folder(all));
  const std::string name = fmt::format("{}@{}", safe_file_name(launch.kernel), launch.number);
  fs::path folder = all / name;
  for (std::size_t copy = 2; !OCLZE_TRY(make_private_folder(folder)); ++copy)
    folder = all / fmt::format("{}-{}", name, copy);

  Writer writer(std::move(folder), std::move(take_room));
  for (std::size_t i = 0; i < launch.program.units.size(); ++i) {
    const auto stored = writer.store(launch.program.units[i], i);
    if (stored) continue;
    launch.program = {};
    launch.missing.push_back("the program: " + stored.error().message);
  }
  return writer;
}

Result<void> Writer::write(const std::string& file, ByteView contents) const {
  if (!take_room_(contents.size())) {
    return make_error(ErrorKind::system, "the recording has no room for {}",
                      format_bytes(contents.size()));
  }
  // Another capture may link to the file as soon as it has its name.
  const Staging staging(folder_);
  OCLZE_TRY(write_new_file(staging.path(), contents, private_file));
  OCLZE_TRY(staging.publish(folder_ / file));
  return {};
}

Result<void> Writer::store(Blob& blob, const std::string& file) const {
  blob.file = file;
  blob.size = blob.bytes.size();
  blob.hash = wide_hash(blob.bytes);
  return write(file, blob.bytes);
}

Result<void> Writer::store(Unit& unit, std::size_t index) const {
  OCLZE_TRY(store(unit.code, code_file(unit.kind, index)));
  for (std::size_t i = 0; i < unit.headers.size(); ++i) {
    Header& header = unit.headers[i];
    const fs::path file = fits_include_folder(header.name)
                              ? fs::path(include_folder(index)) / header.name
                              : fs::path(fmt::format("header-{}-{}.h", index, i));
    fs::path above = folder_;
    for (const fs::path& part : file.parent_path()) OCLZE_TRY(make_private_folder(above /= part));
    OCLZE_TRY(store(header.text, file));
  }
  return {};
}

Result<Blob> Writer::store_memory(ByteView contents) const {
  Blob blob{.size = contents.size(), .hash = wide_hash(contents)};
  blob.file = blob.hash + ".bin";
  const fs::path own = folder_ / blob.file;
  const auto is_shared_with = [&](const fs::path& other) {
    return link((other / blob.file).c_str(), own.c_str()) == 0;
  };
  if (access(own.c_str(), F_OK) != 0 &&
      !std::ranges::any_of(list_folder(folder_.parent_path()), is_shared_with))
    OCLZE_TRY(write(blob.file, contents));
  return blob;
}

Result<void> Writer::describe(const Launch& launch) const {
  const Staging staging(folder_);
  const fs::path manifest = folder_ / layout::manifest;
  OCLZE_TRY(write_new_file(staging.path(), write_manifest(launch), private_file));
  if (std::rename(staging.path().c_str(), manifest.c_str()) == 0) return {};
  return file_error("write", manifest, errno);
}

void Writer::remove() const {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

Result<std::vector<fs::path>> captures_in(const fs::path& recording) {
  auto folders = OCLZE_TRY(list_unless_denied(recording / layout::captures));
  std::erase_if(folders, [](const fs::path& entry) {
    std::error_code ignored;
    return !fs::is_directory(entry, ignored);
  });
  std::ranges::sort(folders, [](const fs::path& a, const fs::path& b) {
    return strverscmp(a.c_str(), b.c_str()) < 0;
  });
  return folders;
}

Result<Launch> read_launch(const fs::path& folder) {
  constexpr std::size_t largest_manifest = std::size_t{256} << 20;
  const auto text = read_inside(folder, layout::manifest, largest_manifest);
  if (!text) return refusal_of(folder, text.error());
  auto launch = read_manifest(*text);
  if (!launch) return refusal_of(folder, in_context(layout::manifest, std::move(launch).error()));
  return launch;
}

Result<void> load_files(const fs::path& folder, Launch& launch) {
  auto loaded = load_all(folder, launch);
  if (!loaded) return refusal_of(folder, std::move(loaded).error());
  return {};
}

}  // namespace oclze::capture
