#include "report/output_file.hpp"

#include <cerrno>
#include <cstdio>

#include "base/error.hpp"

namespace oclze::report {
namespace {

bool names_a_descriptor(const fs::path& path) {
  std::error_code ignored;
  const std::string whole = fs::absolute(path, ignored).lexically_normal();
  return whole.starts_with("/dev/fd/") || whole.starts_with("/proc/");
}

/// A link is kept, and its target replaced. But /dev/stdout is written to, even if that is a file.
fs::path target_of(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path target = path;
  std::error_code error;
  for (int links = 0; links < most_links && !names_a_descriptor(target); ++links) {
    const fs::path next = fs::read_symlink(target, error);
    if (error) return target;
    target = target.parent_path() / next;
  }
  return path;
}

bool is_special(const fs::path& path) {
  std::error_code ignored;
  const auto existing = fs::symlink_status(path, ignored);
  return fs::exists(existing) && !fs::is_regular_file(existing);
}

}  // namespace

OutputFile::OutputFile(const fs::path& path)
    : path_(target_of(path)),
      in_place_(is_special(path_)),
      staging_(path_.parent_path()),
      out_(path_in_use()),
      open_error_(out_ ? 0 : errno) {}

Result<void> OutputFile::check() const {
  if (open_error_ == 0) return {};
  return file_error("write", path_, open_error_);
}

Result<void> OutputFile::finish() {
  OCLZE_TRY(check());
  out_.close();
  if (out_ && (in_place_ || std::rename(staging_.path().c_str(), path_.c_str()) == 0)) return {};
  return file_error("write", path_, errno);
}

}  // namespace oclze::report
