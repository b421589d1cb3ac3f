#include "report/output_file.hpp"

#include <cerrno>
#include <cstdio>

#include "base/error.hpp"

namespace oclze::report {
namespace {

/// A link is kept, and its target replaced. /dev/stdout is no such link, even where it leads to a
/// file.
fs::path target_of(const fs::path& path) {
  std::error_code error;
  const std::string whole = fs::absolute(path, error).lexically_normal();
  const bool is_descriptor =
      whole.starts_with("/dev/std") || whole.starts_with("/dev/fd/") || whole.starts_with("/proc/");
  if (is_descriptor || !fs::is_symlink(path, error)) return path;
  fs::path target = fs::canonical(path, error);
  return error ? path : target;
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
      out_(in_place_ ? path_ : staging_.path()),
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
