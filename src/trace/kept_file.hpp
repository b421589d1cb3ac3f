#pragma once

#include <sys/types.h>

#include <utility>

#include "base/descriptor.hpp"
#include "base/files.hpp"

namespace oclze::trace {

/// A file that stays within reach whatever the program around it does: use up its descriptors, give
/// up its privileges, close descriptors that it does not know of, or have the folder renamed.
class KeptFile {
 public:
  /// `mapped` is the start of a mapping of the file's first page, which must outlive this object.
  KeptFile(Descriptor file, fs::path path, const void* mapped);
  KeptFile(const KeptFile&) = delete;
  KeptFile& operator=(const KeptFile&) = delete;
  ~KeptFile() { forget_if_replaced(); }

  /// Opens the file again if the program has closed it. The result is invalid if that fails.
  const Descriptor& descriptor();
  fs::path present_path() const;

 private:
  void keep(Descriptor file);
  void forget_if_replaced();
  bool is_ours(const Descriptor& file) const;

  Descriptor file_{-1};
  fs::path first_path_;
  const void* mapped_;
  std::pair<dev_t, ino_t> identity_;
};

}  // namespace oclze::trace
