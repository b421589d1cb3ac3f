#include "trace/folder.hpp"
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "base/descriptor.hpp"
#include "base/error.hpp"

namespace oclze::trace {

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::uint64_t unix_time_ns() {
  const std::chrono::nanoseconds since_1970 = std::chrono::system_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(since_1970.count());
}

bool is_recording_of(const fs::path& folder, const std::string& session) {
  return read_file(folder / layout::session, session.size()).value_or("") == session;
}

Result<bool> join_recording(const fs::path& folder, const std::string& session, bool paused) {
  OCLZE_TRY(make_directories(folder));
  const fs::path marker = folder / layout::session;
  // In this order, since the marker is the first thing that a fellow process gives a name.
  const bool has_files = !std::ranges::all_of(list_folder(folder), is_staging_name);
  std::error_code ignored;
  if (!fs::exists(marker, ignored)) {
    if (has_files) return false;
    OCLZE_TRY(publish_file(marker, session));
  }
  if (!is_recording_of(folder, session)) return false;
  if (!fs::exists(folder / layout::control, ignored)) {
    OCLZE_TRY(publish_file(folder / layout::control, std::string_view(paused ? "p" : "r")));
  }
  return true;
}

fs::path numbered(const fs::path& folder, std::size_t attempt) {
  if (attempt == 1) return folder;
  fs::path named = folder.lexically_normal();
  if (!named.has_filename()) named = named.parent_path();
  return fmt::format("{}-{}", named.native(), attempt);
}

Result<void> check_recording(const fs::path& folder) {
  std::error_code error;
  if (fs::exists(folder / layout::session, error)) return {};
  if (error || !fs::exists(folder, error)) {
    return file_error("read", folder, error ? error.value() : ENOENT);
  }
  return make_error(ErrorKind::invalid_argument,
                    "{} is not a recording: that is a folder made by 'oclze run', with a file '{}'",
                    folder.native(), layout::session);
}

Result<void> set_paused(const fs::path& folder, bool paused) {
  OCLZE_TRY(check_recording(folder));
  // In place: running processes have this file mapped.
  const fs::path path = folder / layout::control;
  const Descriptor file = open_file(path, O_WRONLY);
  if (file && file.write_all(std::string_view(paused ? "p" : "r"))) return {};
  return file_error("write", path, errno);
}

}  // namespace oclze::trace
