#include "ze/sysman/dispatch.hpp"

#include "base/immortal.hpp"
#include "ze/loader.hpp"

namespace oclze::ze::sysman {

Dispatch::Dispatch() {
  const auto& library = loader().library;
#define OCLZE_BIND(function) bind(library, #function, function);
  OCLZE_SYSMAN_FUNCTIONS(OCLZE_BIND)
  OCLZE_BIND(zesInit)
  OCLZE_BIND(zesDriverGet)
  OCLZE_BIND(zesDeviceGet)
  OCLZE_BIND(zesDriverGetDeviceByUuidExp)
#undef OCLZE_BIND
}

const Dispatch& dispatch() { return immortal<Dispatch>(); }

}  // namespace oclze::ze::sysman
