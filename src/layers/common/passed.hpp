#pragma once

#include <vector>

#include <oclze/bytes.hpp>

namespace oclze::recorder {

/// What the program last gave for one of a kernel's arguments.
struct Passed {
  Passed() = default;
  Passed(std::size_t its_size, const void* value, bool address = false);

  /// Gives the bytes as a handle or an address, or null if they are not of that size.
  void* word() const;

  /// Gives the bytes as the call took them, which may be null.
  const void* value() const { return bytes.empty() ? nullptr : bytes.data(); }

  bool is_set = false;
  /// The call that set it takes only addresses of SVM or USM.
  bool is_address = false;
  std::size_t size = 0;
  /// Is empty if the value was null.
  Bytes bytes;
};

/// Stores an argument in a list that grows to hold it.
void set_passed(std::vector<Passed>& arguments, std::size_t index, Passed passed);

}  // namespace oclze::recorder
