#include "layers/ocl/capture/objects.hpp"

#include <span>

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/recorder.hpp"

namespace oclze::ocl_layer::capturing {
namespace {

using capture::MemoryKind;

struct LiveObject {
  ObjectKind kind = ObjectKind::none;
  /// Counts the program's references.
  std::uint64_t references = 0;
};

auto& live_objects() { return immortal<recorder::ByHandle<const void*, LiveObject>>(); }

void retained(const void* handle, ObjectKind kind) noexcept {
  if (handle == nullptr) return;
  recorder::shielded([&] {
    live_objects().change(handle, [&](LiveObject& known) { known = {kind, known.references + 1}; });
  });
}

void releasing(const void* handle) noexcept {
  recorder::shielded([&] {
    bool is_last = false;
    live_objects().change(handle, [&](LiveObject& known) { is_last = known.references-- <= 1; });
    if (is_last) live_objects().take(handle);
  });
}

template <auto Slot, ObjectKind Kind, class Handle, class... Args>
Handle create_object(Args... args) {
  Handle handle = slot_in(next, Slot)(args...);
  retained(handle, Kind);
  return handle;
}

template <ObjectKind Kind, auto... Slots>
void follow_creation_of(Table& table) {
  ((slot_in(table, Slots) = create_object<Slots, Kind>), ...);
}

/// Memory that is shared with a graphics API counts as live from its acquire to its release.
template <auto Slot, bool acquires, class... Rest>
cl_int share(cl_command_queue queue, cl_uint count, const cl_mem* objects, Rest... rest) {
  const cl_int status = slot_in(next, Slot)(queue, count, objects, rest...);
  for (cl_mem object : std::span(objects, status == CL_SUCCESS ? count : 0))
    acquires ? retained(object, ObjectKind::memory) : releasing(object);
  return status;
}

void hook_handles(Table& table) {
  follow_creation_of<ObjectKind::memory, &Table::clCreateBuffer,
                     &Table::clCreateBufferWithProperties, &Table::clCreateSubBuffer,
                     &Table::clCreateImage, &Table::clCreateImage2D, &Table::clCreateImage3D,
                     &Table::clCreateImageWithProperties, &Table::clCreatePipe,
                     &Extensions::clCreateBufferWithPropertiesINTEL,
                     &Extensions::clCreateImageWithPropertiesINTEL>(table);
  follow_creation_of<ObjectKind::sampler, &Table::clCreateSampler,
                     &Table::clCreateSamplerWithProperties>(table);
  table.clRetainMemObject = [](cl_mem memory) {
    const cl_int status = next.clRetainMemObject(memory);
    if (status == CL_SUCCESS) retained(memory, ObjectKind::memory);
    return status;
  };
  table.clRetainSampler = [](cl_sampler sampler) {
    const cl_int status = next.clRetainSampler(sampler);
    if (status == CL_SUCCESS) retained(sampler, ObjectKind::sampler);
    return status;
  };
  table.clReleaseMemObject = [](cl_mem memory) {
    releasing(memory);
    return next.clReleaseMemObject(memory);
  };
  table.clReleaseSampler = [](cl_sampler sampler) {
    releasing(sampler);
    return next.clReleaseSampler(sampler);
  };
  table.clEnqueueAcquireGLObjects = share<&Table::clEnqueueAcquireGLObjects, true>;
  table.clEnqueueReleaseGLObjects = share<&Table::clEnqueueReleaseGLObjects, false>;
  table.clEnqueueAcquireEGLObjectsKHR = share<&Table::clEnqueueAcquireEGLObjectsKHR, true>;
  table.clEnqueueReleaseEGLObjectsKHR = share<&Table::clEnqueueReleaseEGLObjectsKHR, false>;
}

/// Says whether the free is put off. The allocation then keeps its context alive.
template <class Free>
bool put_off(cl_context context, void* start, bool free_waits, Free free) noexcept {
  const auto held = captures::take_if_captured(start, free_waits);
  if (!held) return false;
  driver.clRetainContext(context);
  recorder::shielded([&] {
    held->late_free = [=] {
      free(context, start);
      driver.clReleaseContext(context);
    };
  });
  return true;
}

void free_svm(cl_context context, void* start) {
  if (!put_off(context, start, false, next.clSVMFree)) next.clSVMFree(context, start);
}

template <auto Slot, bool waits>
cl_int free_usm(cl_context context, void* start) {
  const auto free = slot_in(next, Slot);
  return put_off(context, start, waits, free) ? CL_SUCCESS : free(context, start);
}

/// A driver's own free at that later time would not be seen, so a function of the layer's frees.
cl_int free_svm_later(cl_command_queue queue, cl_uint count, void** starts,
                      void (*free)(cl_command_queue, cl_uint, void**, void*), void* data,
                      cl_uint wait_count, const cl_event* waits, cl_event* event) {
  if (free == nullptr) {
    driver.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof data, static_cast<void*>(&data),
                                 nullptr);
    free = [](cl_command_queue /*queue*/, cl_uint number, void** all, void* context) {
      for (void* start : std::span(all, number)) free_svm(static_cast<cl_context>(context), start);
    };
  }
  return next.clEnqueueSVMFree(queue, count, starts, free, data, wait_count, waits, event);
}

template <auto Slot, MemoryKind Kind, class Properties>
void* allocate_usm(cl_context context, cl_device_id device, Properties properties, size_t size,
                   cl_uint alignment, cl_int* status) {
  void* start = slot_in(next, Slot)(context, device, properties, size, alignment, status);
  captures::add_allocation(Kind, context, device, start, size);
  return start;
}

void hook_allocations(Table& table) {
  table.clSVMAlloc = [](cl_context context, cl_svm_mem_flags flags, size_t size,
                        cl_uint alignment) {
    void* start = next.clSVMAlloc(context, flags, size, alignment);
    captures::add_allocation(MemoryKind::svm, context, nullptr, start, size);
    return start;
  };
  table.clSVMFree = free_svm;
  table.clEnqueueSVMFree = free_svm_later;
  Extensions& usm = table.by_name;
  usm.clHostMemAllocINTEL = [](cl_context context, auto properties, size_t size, auto... rest) {
    void* start = next.by_name.clHostMemAllocINTEL(context, properties, size, rest...);
    captures::add_allocation(MemoryKind::host_usm, context, nullptr, start, size);
    return start;
  };
  usm.clDeviceMemAllocINTEL =
      allocate_usm<&Extensions::clDeviceMemAllocINTEL, MemoryKind::device_usm>;
  usm.clSharedMemAllocINTEL =
      allocate_usm<&Extensions::clSharedMemAllocINTEL, MemoryKind::shared_usm>;
  usm.clMemFreeINTEL = free_usm<&Extensions::clMemFreeINTEL, false>;
  usm.clMemBlockingFreeINTEL = free_usm<&Extensions::clMemBlockingFreeINTEL, true>;
}

}  // namespace

ObjectKind kind_of_object(const void* handle) { return live_objects().get(handle).kind; }

void hook_objects(Table& table) {
  hook_handles(table);
  hook_allocations(table);
}

}  // namespace oclze::ocl_layer::capturing
