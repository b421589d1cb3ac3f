#pragma once

#include <new>

namespace oclze::recorder {

/// In a loaded library, finding a thread-local variable is a call, which GCC repeats at each use
/// unless it has lost track of where the address came from.
template <class T>
T& of_this_thread(T& variable) {
  return *std::launder(&variable);
}

}  // namespace oclze::recorder
