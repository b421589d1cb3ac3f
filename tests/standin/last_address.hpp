#pragma once

#include <cstddef>
#include <new>
#include <utility>

namespace standin {

/// Gives a new object the address of the last one that was deleted, as allocators often do. Use it
/// under the driver's lock.
class LastAddress {
 public:
  void* take(std::size_t size) {
    return kept_ != nullptr ? std::exchange(kept_, nullptr) : ::operator new(size);
  }
  void give_back(void* address, bool keeps) {
    ::operator delete(keeps ? std::exchange(kept_, address) : address);
  }

 private:
  void* kept_ = nullptr;
};

}  // namespace standin
