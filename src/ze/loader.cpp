#include "ze/loader.hpp"

#include "base/immortal.hpp"
#include "ze/bind.hpp"

namespace oclze::ze {

Loader::Loader() {
  const auto library = open_loader();
  if (library) {
    path = library->path();
  } else {
    failure = in_context("no Level Zero loader", library.error());
  }

#define OCLZE_BIND(function) bind(library, #function, dispatch.function);
  OCLZE_ZE_FUNCTIONS(OCLZE_BIND)
  OCLZE_BIND(zeCommandListIsGraphCaptureEnabledExt)
  OCLZE_BIND(zeInitDrivers)
  OCLZE_BIND(zeKernelGetBinaryExp)
#undef OCLZE_BIND
}

const Loader& loader() { return immortal<Loader>(); }

}  // namespace oclze::ze
