#include "ze/loader.hpp"

#include "base/immortal.hpp"

namespace oclze::ze {
namespace {

void bind_all(const Result<SharedLibrary>& library, Dispatch& dispatch) {
#define OCLZE_BIND(function) bind(library, #function, dispatch.function);
  OCLZE_ZE_FUNCTIONS(OCLZE_BIND)
  OCLZE_BIND(zeCommandListGetGraphExt)
  OCLZE_BIND(zeCommandListIsGraphCaptureEnabledExt)
  OCLZE_BIND(zeInitDrivers)
  OCLZE_BIND(zeKernelGetBinaryExp)
#undef OCLZE_BIND
}

}  // namespace

const Loader<Dispatch>& loader() {
  return immortal<Loader<Dispatch>>("Level Zero", "libze_loader.so.1", bind_all);
}

}  // namespace oclze::ze
