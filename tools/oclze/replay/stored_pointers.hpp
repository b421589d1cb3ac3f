#pragma once

#include "capture/launch.hpp"
#include "capture/pointers.hpp"

namespace oclze::replay {

/// A word that seems to point into one of the launch's allocations.
struct StoredPointer {
  std::size_t position;
  capture::AddressMap::Target target;
};

using StoredPointers = std::vector<StoredPointer>;

/// Finds the words that must change where the launch's allocations get other addresses.
class PointerFinder {
 public:
  /// Memory whose arguments are all declared as numbers too narrow for a pointer, or as floating
  /// point, is taken to hold none.
  PointerFinder(const capture::Launch& launch, const std::vector<capture::Argument>& arguments);

  StoredPointers in_memory(std::size_t memory, ByteView contents) const;
  StoredPointers in_value(const capture::Argument& argument) const;

 private:
  StoredPointers in(ByteView bytes) const;

  capture::AddressMap allocations_;
  std::vector<bool> holds_numbers_;
};

}  // namespace oclze::replay
