#include "base/kernel_names.hpp"
#include "base/launch_shape.hpp"
#include "binary/scratch.hpp"
#include "layers/common/callers.hpp"
#include "layers/common/handle_cache.hpp"
#include "layers/ocl/dump_ids.hpp"
#include "layers/ocl/programs.hpp"
#include "layers/ocl/timing/commands.hpp"
#include "ocl/binary.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"

namespace oclze::ocl_layer::timing {
namespace {

/// Checks a launch's sizes before they are read, since the driver has not validated them yet.
bool is_a_shape(cl_uint dimensions, const size_t* global) {
  return dimensions >= 1 && dimensions <= 3 && global != nullptr;
}

std::optional<LaunchShape> shape_of(cl_uint dimensions, const size_t* global, const size_t* local) {
  if (!is_a_shape(dimensions, global)) return std::nullopt;
  LaunchShape shape{range_of(global, dimensions)};
  if (local != nullptr) shape.local = range_of(local, dimensions);
  return shape;
}

Key key_of_inputs(cl_program program) {
  return known_programs().read(program, [](const KnownProgram& known) {
    Key key;
    for (const auto& [device, input] : known.inputs)
      key.add_address(device).add(input ? input->hash : 0);
    return key;
  });
}

/// Hashes a kernel's name and inputs, which all of its handles share. Some libraries make a handle
/// for each launch.
Key identify(cl_kernel kernel) {
  cl_program program = ocl::program_of(driver, kernel);
  Key key =
      recorder::remembered(recorder::Fact::inputs, program, [&] { return key_of_inputs(program); });
  return key.add_text(ocl::name_or_unnamed(driver, kernel, recorder::this_thread().name_buffer));
}

[[gnu::always_inline]] inline Begun begin_launch(const Queue& queue, cl_kernel kernel,
                                                 cl_uint dimensions, const size_t* global,
                                                 const size_t* local) {
  Key identity =
      recorder::remembered(recorder::Fact::kernel, kernel, [=] { return identify(kernel); });
  Key key = identity;
  key.add(queue.number);
  std::size_t items = is_a_shape(dimensions, global) ? 1 : 0;
  for (cl_uint axis = 0; is_a_shape(dimensions, global) && axis < dimensions; ++axis) {
    key.add(global[axis]).add(local != nullptr ? local[axis] : 0);
    items *= global[axis];
  }
  const Draw draw = recorder::samples()
                        ? recorder::draw(identity.add_address(queue.device), size_class_of(items))
                        : Draw();
  const auto describe = [=, &queue] {
    return kernel_site(queue, kernel, dimensions, global, local);
  };
  const std::uint64_t recent_ns = queue.recent_ns.load(std::memory_order_relaxed);
  return {recorder::begin(key, describe, recent_ns, std::nullopt, draw), draw.ticket};
}

/// A work-group runs on one compute unit, except on Intel's GPUs, where that unit is an EU.
std::uint32_t cores_of(const Queue& queue) {
  const auto ask = [&](cl_device_info name) {
    return ocl::info<cl_uint>(driver, queue.device, name).value_or(0);
  };
  const cl_uint units_a_core =
      queue.root->traits.identity.intel_gpu() ? ask(CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL) : 1;
  return units_a_core != 0 ? ask(CL_DEVICE_MAX_COMPUTE_UNITS) / units_a_core : 0;
}

cl_int release_kernel(cl_kernel kernel) {
  recorder::forget(kernel);
  return next.clReleaseKernel(kernel);
}

[[gnu::flatten]] cl_int enqueue_range(cl_command_queue handle, cl_kernel kernel, cl_uint dimensions,
                                      const size_t* offset, const size_t* global,
                                      const size_t* local, cl_uint count, const cl_event* waits,
                                      cl_event* event) {
  Enqueue command(handle, {count, waits, event}, [&](const Queue& queue) {
    return begin_launch(queue, kernel, dimensions, global, local);
  });
  return command.finish(next.clEnqueueNDRangeKernel(handle, kernel, dimensions, offset, global,
                                                    local, count, waits, command.event()));
}

/// Intel's concurrent kernels are launched only by this call, which counts groups, not work-items.
cl_int enqueue_groups(cl_command_queue handle, cl_kernel kernel, cl_uint dimensions,
                      const size_t* offset, const size_t* groups, const size_t* local,
                      cl_uint count, const cl_event* waits, cl_event* event) {
  Enqueue command(handle, {count, waits, event}, [&](const Queue& queue) {
    const bool known = is_a_shape(dimensions, groups) && local != nullptr;
    std::array<size_t, 3> global{};
    for (cl_uint axis = 0; known && axis < dimensions; ++axis)
      global[axis] = groups[axis] * local[axis];
    return begin_launch(queue, kernel, dimensions, known ? global.data() : nullptr, local);
  });
  return command.finish(next.by_name.clEnqueueNDCountKernelINTEL(
      handle, kernel, dimensions, offset, groups, local, count, waits, command.event()));
}

cl_int enqueue_task(cl_command_queue handle, cl_kernel kernel, cl_uint count, const cl_event* waits,
                    cl_event* event) {
  const size_t one = 1;
  Enqueue command(handle, {count, waits, event},
                  [&](const Queue& queue) { return begin_launch(queue, kernel, 1, &one, &one); });
  return command.finish(next.clEnqueueTask(handle, kernel, count, waits, command.event()));
}

cl_int enqueue_native(cl_command_queue handle, void (*function)(void*), void* arguments,
                      size_t size, cl_uint memory_count, const cl_mem* memories,
                      const void** places, cl_uint count, const cl_event* waits, cl_event* event) {
  Enqueue command(handle, {count, waits, event}, [](const Queue& queue) {
    return recorder::begin(
        site_on(queue, trace::Activity::other_command, name_of<&Table::clEnqueueNativeKernel>));
  });
  return command.finish(next.clEnqueueNativeKernel(handle, function, arguments, size, memory_count,
                                                   memories, places, count, waits,
                                                   command.event()));
}

}  // namespace

[[gnu::noinline]] std::optional<trace::Site> kernel_site(const Queue& queue, cl_kernel kernel,
                                                         cl_uint dimensions, const size_t* global,
                                                         const size_t* local) {
  const auto name = ocl::info<std::string>(driver, kernel, CL_KERNEL_FUNCTION_NAME);
  trace::Site site = site_on(queue, trace::Activity::kernel, name.value_or(unnamed_kernel));
  if (!recorder::wants_kernel(site.name)) return std::nullopt;
  site.shape = shape_of(dimensions, global, local);
  if (name) {
    KernelResources resources = ocl::resources_of(driver, kernel, queue.device, queue.root->traits);
    site.simd_width = resources.simd_width;
    site.input = input_of(kernel, queue.device);
    site.program = find_dump_id(kernel, queue.device);
    if (resources.driver_spill_bytes > 0U) {
      site.spill_bytes = recorder::spills_of(identify(kernel).add_address(queue.device), [&] {
        binary::settle_scratch_of_driver(resources, ocl::isa_of(driver, kernel).value_or({}));
        return resources.spill_bytes;
      });
    }
  }
  site.cores = cores_of(queue);
  site.caller = recorder::present_caller();
  return site;
}

void hook_kernels(Table& table) {
  table.clEnqueueNDRangeKernel = enqueue_range;
  table.by_name.clEnqueueNDCountKernelINTEL = enqueue_groups;
  table.clReleaseKernel = release_kernel;
  table.clEnqueueTask = enqueue_task;
  table.clEnqueueNativeKernel = enqueue_native;
}

}  // namespace oclze::ocl_layer::timing
