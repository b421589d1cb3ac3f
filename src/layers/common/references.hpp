#pragma once

#include "layers/common/by_handle.hpp"

namespace oclze::recorder {

/// Counts the program's references to objects that start with one. Thread-safe.
template <class Handle>
class References {
 public:
  void retain(Handle handle) {
    beyond_first_.change(handle, [](std::uint64_t& count) { ++count; });
  }

  /// Says whether that was the last.
  bool release(Handle handle) {
    bool is_last = false;
    beyond_first_.change(handle, [&](std::uint64_t& count) { is_last = count-- == 0; });
    if (is_last) beyond_first_.take(handle);
    return is_last;
  }

 private:
  ByHandle<Handle, std::uint64_t> beyond_first_;
};

}  // namespace oclze::recorder
