#pragma once

#include "base/loader.hpp"
#include "ze/dispatch.hpp"

namespace oclze::ze {

/// Opens libze_loader.so.1 on first use.
const Loader<Dispatch>& loader();

inline constexpr auto with_loader = with_table_of<loader>;

/// Fills a slot of a function table. A function that the loader lacks says that it is unsupported.
template <class... Args>
void bind(const Result<SharedLibrary>& library, const char* name, ze_result_t (*&slot)(Args...)) {
  bind_or([](Args...) { return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE; }, library, name, slot);
}

}  // namespace oclze::ze
