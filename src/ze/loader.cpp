#include "ze/loader.hpp"

#include "base/immortal.hpp"
#include "base/shared_library.hpp"

namespace oclze::ze {
namespace {

template <class... Args>
void bind(const Result<SharedLibrary>& library, const char* name, ze_result_t (*&slot)(Args...)) {
  if (library) slot = library->find<ze_result_t (*)(Args...)>(name);
  if (slot == nullptr) slot = [](Args...) { return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE; };
}

}  // namespace

Loader::Loader() {
  const auto library = SharedLibrary::open("libze_loader.so.1");
  if (library) {
    path = library->path();
  } else {
    failure = in_context("no Level Zero loader", library.error());
  }

#define OCLZE_BIND(function) bind(library, #function, dispatch.function);
  OCLZE_ZE_FUNCTIONS(OCLZE_BIND)
  OCLZE_BIND(zeInitDrivers)
  OCLZE_BIND(zeKernelGetBinaryExp)
#undef OCLZE_BIND
}

const Loader& loader() { return immortal<Loader>(); }

}  // namespace oclze::ze
