#include "capture/pointers.hpp"

#include <algorithm>

namespace oclze::capture {

void AddressMap::add(std::uint64_t start, std::uint64_t size, std::size_t index) {
  ranges_[start] = {size, index};
  lowest_ = std::min(lowest_, start);
  highest_ = std::max(highest_, start + size);
}

std::optional<AddressMap::Target> AddressMap::find(std::uint64_t address) const {
  const auto below = ranges_.lower_bound(address);
  if (below == ranges_.end() || address - below->first > below->second.size) return std::nullopt;
  return Target{below->second.index, address - below->first};
}

}  // namespace oclze::capture
