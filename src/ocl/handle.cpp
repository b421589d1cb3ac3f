#include <oclze/ocl/handle.hpp>

#include "ocl/held_handles.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl {
namespace {

Releaser releaser() { return {&loader().dispatch}; }

}  // namespace

void HandleTraits::release(cl_device_id device) noexcept { releaser()(device); }
void HandleTraits::release(cl_context context) noexcept { releaser()(context); }
void HandleTraits::release(cl_command_queue queue) noexcept { releaser()(queue); }
void HandleTraits::release(cl_mem memory) noexcept { releaser()(memory); }
void HandleTraits::release(cl_sampler sampler) noexcept { releaser()(sampler); }
void HandleTraits::release(cl_program program) noexcept { releaser()(program); }
void HandleTraits::release(cl_event event) noexcept { releaser()(event); }

void HandleTraits::release(cl_kernel kernel) noexcept {
  disown(kernel);
  releaser()(kernel);
}

void HandleTraits::disown(cl_kernel kernel) noexcept { held_handles::remove(kernel); }

}  // namespace oclze::ocl
