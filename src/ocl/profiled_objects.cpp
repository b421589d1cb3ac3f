#include "ocl/profiled_objects.hpp"

#include "ocl/held_handles.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"

namespace oclze::ocl {
namespace {

/// A handle alone does not do, since a released program's is soon used again.
std::uint64_t identify_program(const Dispatch& cl, cl_program program, cl_device_id device) {
  Key key;
  key.add_address(program).add_address(device);
  key.add_text(info<std::string>(cl, program, device, CL_PROGRAM_BUILD_OPTIONS).value_or(""));
  return key.add_text(info<std::string>(cl, program, CL_PROGRAM_SOURCE).value_or("")).value();
}

bool may_have_local_arguments(const Dispatch& cl, cl_kernel kernel) {
  const auto count = info<cl_uint>(cl, kernel, CL_KERNEL_NUM_ARGS);
  for (cl_uint index = 0; count && index < *count; ++index) {
    cl_kernel_arg_address_qualifier space = CL_KERNEL_ARG_ADDRESS_LOCAL;
    const cl_int status = cl.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER,
                                                sizeof space, &space, nullptr);
    if (status != CL_SUCCESS || space == CL_KERNEL_ARG_ADDRESS_LOCAL) return true;
  }
  return !count;
}

}  // namespace

Result<ProfiledObjects::Queue*> ProfiledObjects::queue(const Dispatch& cl,
                                                       cl_command_queue handle) {
  cl_device_id device = OCLZE_TRY(info<cl_device_id>(cl, handle, CL_QUEUE_DEVICE));
  auto& known = queues_[Key().add_address(handle).value()];
  if (known && known->device == device) return known.get();
  const RootDevice* root = OCLZE_TRY(known_root(cl, device));
  known = std::make_unique<Queue>();
  known->device = device;
  known->root = root;
  return known.get();
}

bool ProfiledObjects::brackets(const Dispatch& cl, cl_command_queue handle, Queue& queue,
                               std::uint64_t tick_ns) {
  if (queue.in_order && !queue.brackets.take(tick_ns)) return false;
  // The order only says how far a sweep looks, so it is enough to check it now and then.
  const auto flags = info<cl_command_queue_properties>(cl, handle, CL_QUEUE_PROPERTIES);
  queue.in_order = flags && (*flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  return true;
}

ProfiledObjects::Kernel& ProfiledObjects::kernel(const Dispatch& cl, cl_kernel handle) {
  Kernel& known = kernels_[Key().add_address(handle).value()];
  const std::uint64_t serial = held_handles::serial_of(handle);
  if (serial != 0 && serial == known.serial) return known;
  const std::string_view name = name_or_unnamed(cl, handle, name_buffer_);
  if (known.name_key == 0 || name != known.name) {
    known.name = name;
    known.name_key = Key().add_text(name).value();
  }
  known.program = program_of(cl, handle);
  known.device = nullptr;
  known.serial = serial;
  return known;
}

ProfiledObjects::Description ProfiledObjects::describe(const Dispatch& cl, cl_kernel handle,
                                                       Kernel& kernel, const Queue& queue) {
  if (kernel.device == queue.device) {
    return {kernel.subject, kernel.may_have_local_arguments
                                ? local_bytes_of(cl, handle, queue.device)
                                : kernel.local_bytes};
  }

  const DeviceTraits& traits = queue.root->traits;
  const KernelResources resources = resources_of(cl, handle, queue.device, traits);
  Key key(kernel.name_key);
  key.add_address(kernel.program).add_address(queue.device);
  Lookalike& alike = lookalikes_[add_resources(key, resources).value()];
  // A program's source only tells whose first launch is cold, and costs too much to read for ever.
  constexpr unsigned most_descriptions = 32;
  if (alike.descriptions < most_descriptions) {
    alike.subject = std::make_shared<const Subject>(
        Subject{kernel.name, traits.identity.name, resources,
                identify_program(cl, kernel.program, queue.device)});
    ++alike.descriptions;
  }
  if (kernel.serial == 0) return {alike.subject, resources.local_bytes};
  kernel.subject = alike.subject;
  kernel.device = queue.device;
  kernel.local_bytes = resources.local_bytes;
  kernel.may_have_local_arguments = may_have_local_arguments(cl, handle);
  return {kernel.subject, kernel.local_bytes};
}

}  // namespace oclze::ocl
