#pragma once

#include <vector>

#include <oclze/device_info.hpp>

#include "ocl/info.hpp"
#include "ocl/platform.hpp"

/// Gives a Result of a function of Intel's USM extension, for the platform of a device or a
/// context.
#define OCLZE_CL_USM(cl, owner, function) \
  ::oclze::ocl::usm_function<function##_fn>(cl, owner, #function)

namespace oclze::ocl {

/// Each platform has its own entry points, so none is kept from one call to the next.
template <class Function>
Result<Function> usm_function(const Dispatch& cl, cl_device_id device, const char* name) {
  const Platform platform{OCLZE_TRY(info<cl_platform_id>(cl, device, CL_DEVICE_PLATFORM))};
  if (const auto function = platform.extension<Function>(cl, name)) return function;
  return make_error(ErrorKind::unsupported, "the platform has no unified shared memory");
}

template <class Function>
Result<Function> usm_function(const Dispatch& cl, cl_context context, const char* name) {
  const auto devices = OCLZE_TRY(info<std::vector<cl_device_id>>(cl, context, CL_CONTEXT_DEVICES));
  if (devices.empty()) return make_error(ErrorKind::driver, "the context has no device");
  return usm_function<Function>(cl, devices.front(), name);
}

/// A device that refuses the extension's queries has no kind.
UsmSupport usm_support(const Dispatch& cl, cl_device_id device);

}  // namespace oclze::ocl
