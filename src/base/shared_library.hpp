#pragma once

#include <string>

#include <oclze/result.hpp>

namespace oclze {

/// A library opened at run time. It is never closed: drivers leave threads and exit handlers
/// behind.
class SharedLibrary {
 public:
  static Result<SharedLibrary> open(const std::string& name);

  /// Null if the library has no such function.
  template <class Function>
  Function find(const char* symbol) const {
    return reinterpret_cast<Function>(address_of(symbol));
  }

  /// Where the dynamic linker found it.
  std::string path() const;

 private:
  explicit SharedLibrary(void* handle) : handle_(handle) {}
  void* address_of(const char* symbol) const;

  void* handle_;
};

}  // namespace oclze
