#include "report/output_file.hpp"

#include <cerrno>
#include <cstdio>

#include "base/error.hpp"

namespace oclze::report {
namespace {

bool is_special(const fs::path& path) {
  std::error_code ignored;
  const auto existing = fs::symlink_status(path, ignored);
  return fs::exists(existing) && !fs::is_regular_file(existing);
}

}  // namespace

OutputFile::OutputFile(fs::path path)
    : path_(std::move(path)),
      in_place_(is_special(path_)),
      staging_(path_.parent_path()),
      out_(in_place_ ? path_ : staging_.path()),
      open_error_(out_ ? 0 : errno) {}

Result<void> OutputFile::check() const {
  if (open_error_ == 0) return {};
  return system_error("cannot write " + path_.native(), open_error_);
}

Result<void> OutputFile::finish() {
  OCLZE_TRY(check());
  out_.close();
  if (out_ && (in_place_ || std::rename(staging_.path().c_str(), path_.c_str()) == 0)) return {};
  const int cause = errno;
  return system_error("cannot write " + path_.native(), cause);
}

}  // namespace oclze::report
