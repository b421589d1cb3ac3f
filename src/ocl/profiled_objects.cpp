#include "ocl/profiled_objects.hpp"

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
  if (Queue* known = find_queue(cl, handle)) return known;
  auto added = std::make_unique<Queue>();
  added->device = OCLZE_TRY(info<cl_device_id>(cl, handle, CL_QUEUE_DEVICE));
  added->root = OCLZE_TRY(known_root(cl, added->device));
  return queues_.set(Key().add_address(handle).value(), std::move(added)).get();
}

bool ProfiledObjects::is_in_order(const Dispatch& cl, cl_command_queue handle) {
  const auto flags = info<cl_command_queue_properties>(cl, handle, CL_QUEUE_PROPERTIES);
  return flags && (*flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

void ProfiledObjects::identify(const Dispatch& cl, cl_kernel handle, std::uint64_t serial,
                               Kernel& known) {
  const std::string_view name = name_or_unnamed(cl, handle, name_buffer_);
  if (known.name_key == 0 || name != known.name) {
    known.name = name;
    known.name_key = Key().add_text(name).value();
  }
  known.program = program_of(cl, handle);
  known.device = nullptr;
  known.serial = serial;
}

ProfiledObjects::Description ProfiledObjects::describe_anew(const Dispatch& cl, cl_kernel handle,
                                                            Kernel& kernel, const Queue& queue) {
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
