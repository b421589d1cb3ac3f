#pragma once

#include <memory>
#include <type_traits>

#include "ocl/status.hpp"

/// Calls a function of a table that makes an object, and gives a Result<Owned<...>>.
#define OCLZE_CL_CREATE(cl, function, ...) \
  ::oclze::ocl::create(cl, #function, (cl).function, __VA_ARGS__)

namespace oclze::ocl {

struct Releaser {
  const Dispatch* cl = nullptr;

  void operator()(cl_device_id device) const { cl->clReleaseDevice(device); }
  void operator()(cl_context context) const { cl->clReleaseContext(context); }
  void operator()(cl_command_queue queue) const { cl->clReleaseCommandQueue(queue); }
  void operator()(cl_mem memory) const { cl->clReleaseMemObject(memory); }
  void operator()(cl_sampler sampler) const { cl->clReleaseSampler(sampler); }
  void operator()(cl_program program) const { cl->clReleaseProgram(program); }
  void operator()(cl_kernel kernel) const { cl->clReleaseKernel(kernel); }
  void operator()(cl_event event) const { cl->clReleaseEvent(event); }
};

/// A reference that goes back through the table it came from. The public handles always use the
/// loader's, which from inside a layer would re-enter that layer.
template <class Native>
using Owned = std::unique_ptr<std::remove_pointer_t<Native>, Releaser>;

template <class Native>
Owned<Native> own(const Dispatch& cl, Native native) {
  return {native, Releaser{&cl}};
}

template <class Function, class... Args,
          class Native = std::invoke_result_t<Function, Args..., cl_int*>>
Result<Owned<Native>> create(const Dispatch& cl, const char* call, Function function,
                             Args... args) {
  cl_int status = CL_SUCCESS;
  Native native = function(args..., &status);
  if (status != CL_SUCCESS) return error_of(call, status);
  return own(cl, native);
}

}  // namespace oclze::ocl
