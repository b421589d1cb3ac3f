#pragma once

#include <cstdint>
#include <string>

#include "base/descriptor.hpp"

namespace oclze::recording {

/// Holds bytes for a while: a few in memory, and many in a temporary file without a name.
class Spool {
 public:
  /// Gives the position of the bytes.
  std::uint64_t append(std::string_view bytes);
  /// Reads what one `append` has added, or a part of that. The view lasts until either is changed.
  std::string_view read(std::uint64_t position, std::size_t size, std::string& buffer) const;

 private:
  void write_out();

  Descriptor file_{-1};
  std::uint64_t written_ = 0;
  /// The bytes after those in the file. They stay here if there is no room for them there.
  std::string rest_;
  bool has_room_ = true;
};

}  // namespace oclze::recording
