#include "base/launch_shape.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"
#include "ocl_layer/commands.hpp"
#include "ocl_layer/programs.hpp"

namespace oclze::ocl_layer {
namespace {

/// The program may pass anything, and the driver has not looked at it yet.
bool is_a_shape(cl_uint dimensions, const size_t* global) {
  return dimensions >= 1 && dimensions <= 3 && global != nullptr;
}

/// The name is part of the key because a handle may be reused, and kernels are made in many ways.
Hasher key_of(const Queue& queue, cl_kernel kernel, cl_uint dimensions, const size_t* global,
              const size_t* local) {
  std::array<std::uint64_t, 10> numbers{queue.number, reinterpret_cast<std::uintptr_t>(kernel),
                                        builds_so_far()};
  if (is_a_shape(dimensions, global)) {
    numbers[3] = dimensions;
    std::copy_n(global, dimensions, &numbers[4]);
    if (local != nullptr) std::copy_n(local, dimensions, &numbers[7]);
  }
  Hasher key;
  key.add(numbers);

  std::array<char, 256> name;
  std::size_t size = 0;
  if (next.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), &size) ==
      CL_SUCCESS) {
    return key.add({name.data(), std::min(size, name.size())});
  }
  return key.add(ocl::info<std::string>(next, kernel, CL_KERNEL_FUNCTION_NAME).value_or(""));
}

trace::Slot begin_launch(const Queue& queue, cl_kernel kernel, cl_uint dimensions,
                         const size_t* global, const size_t* local) {
  return recorder::begin(key_of(queue, kernel, dimensions, global, local),
                         [&] { return kernel_site(queue, kernel, dimensions, global, local); });
}

cl_int enqueue_range(cl_command_queue handle, cl_kernel kernel, cl_uint dimensions,
                     const size_t* offset, const size_t* global, const size_t* local, cl_uint count,
                     const cl_event* waits, cl_event* event) {
  Enqueue command(handle, event, [&](const Queue& queue) {
    return begin_launch(queue, kernel, dimensions, global, local);
  });
  return command.finish(next.clEnqueueNDRangeKernel(handle, kernel, dimensions, offset, global,
                                                    local, count, waits, command.event()));
}

cl_int enqueue_task(cl_command_queue handle, cl_kernel kernel, cl_uint count, const cl_event* waits,
                    cl_event* event) {
  const size_t one = 1;
  Enqueue command(handle, event,
                  [&](const Queue& queue) { return begin_launch(queue, kernel, 1, &one, &one); });
  return command.finish(next.clEnqueueTask(handle, kernel, count, waits, command.event()));
}

cl_int enqueue_native(cl_command_queue handle, void (*function)(void*), void* arguments,
                      size_t size, cl_uint memory_count, const cl_mem* memories,
                      const void** places, cl_uint count, const cl_event* waits, cl_event* event) {
  Enqueue command(handle, event, [](const Queue& queue) {
    return recorder::begin(site_on(queue, trace::Activity::other_command, "clEnqueueNativeKernel"));
  });
  return command.finish(next.clEnqueueNativeKernel(handle, function, arguments, size, memory_count,
                                                   memories, places, count, waits,
                                                   command.event()));
}

}  // namespace

std::optional<trace::Site> kernel_site(const Queue& queue, cl_kernel kernel, cl_uint dimensions,
                                       const size_t* global, const size_t* local) {
  const auto name = ocl::info<std::string>(next, kernel, CL_KERNEL_FUNCTION_NAME);
  trace::Site site = site_on(queue, trace::Activity::kernel, name.value_or("(unnamed)"));
  if (!recorder::wants_kernel(site.name)) return std::nullopt;
  if (is_a_shape(dimensions, global)) {
    site.shape = LaunchShape{range_of(global, dimensions)};
    if (local != nullptr) site.shape->local = range_of(local, dimensions);
  }
  if (name) {
    site.simd_width = ocl::resources_of(next, kernel, queue.device, queue.traits).simd_width;
    site.program = dumped_build_of(kernel, queue.device);
  }
  return site;
}

void intercept_kernels(Dispatch& table) {
  table.clEnqueueNDRangeKernel = enqueue_range;
  table.clEnqueueTask = enqueue_task;
  table.clEnqueueNativeKernel = enqueue_native;
}

}  // namespace oclze::ocl_layer
