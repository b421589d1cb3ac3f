#pragma once

#include <dlfcn.h>

#include <atomic>

namespace oclze::preload {

/// The C library's function below one of our hooks. Calling `get` at load time makes later calls
/// safe in a signal handler.
template <class Function>
class Next {
 public:
  constexpr explicit Next(const char* name) noexcept : name_(name) {}

  Function get() {
    if (address_ == nullptr) address_ = dlsym(RTLD_NEXT, name_);
    return reinterpret_cast<Function>(address_.load());
  }

 private:
  const char* name_;
  std::atomic<void*> address_ = nullptr;
};

}  // namespace oclze::preload
