#include "layers/common/passed.hpp"

#include <cstring>

namespace oclze::recorder {

Passed::Passed(std::size_t its_size, const void* value, bool address)
    : is_set(true), is_address(address), size(its_size) {
  const ByteView given(value, value != nullptr ? size : 0);
  bytes.assign(given.begin(), given.end());
}

void* Passed::word() const {
  void* value = nullptr;
  if (bytes.size() == sizeof value)
    std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
  return value;
}

void set_passed(std::vector<Passed>& arguments, std::size_t index, Passed passed) {
  if (index >= arguments.size()) arguments.resize(index + 1);
  arguments[index] = std::move(passed);
}

}  // namespace oclze::recorder
