#pragma once

#include <fstream>

#include "base/files.hpp"

namespace oclze::report {

/// A file that the user has named. It takes the place of an older one only once it is whole.
class OutputFile {
 public:
  explicit OutputFile(const fs::path& path);

  /// Fails at once if the file cannot be made, so that no work is wasted.
  Result<void> check() const;
  std::ostream& stream() { return out_; }
  /// Names what the stream writes to, for a library that opens the file itself.
  const fs::path& path_in_use() const { return in_place_ ? path_ : staging_.path(); }
  Result<void> finish();

 private:
  fs::path path_;
  /// A device or a pipe, such as /dev/stdout, must be written to and not replaced.
  bool in_place_;
  Staging staging_;
  std::ofstream out_;
  int open_error_;
};

}  // namespace oclze::report
