#pragma once

#include <level_zero/ze_api.h>

#include "base/shared_library.hpp"

namespace oclze::ze {

inline Result<SharedLibrary> open_loader() { return SharedLibrary::open("libze_loader.so.1"); }

/// Fills a slot of a function table. A function that the loader lacks says that it is unsupported.
template <class... Args>
void bind(const Result<SharedLibrary>& library, const char* name, ze_result_t (*&slot)(Args...)) {
  if (library) slot = library->find<ze_result_t (*)(Args...)>(name);
  if (slot == nullptr) slot = [](Args...) { return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE; };
}

}  // namespace oclze::ze
