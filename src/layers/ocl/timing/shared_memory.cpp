// Commands that move shared virtual memory and Intel's unified shared memory, whose direction
// depends on what the addresses are.

#include <map>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "layers/common/direction.hpp"
#include "layers/ocl/extensions.hpp"
#include "layers/ocl/timing/commands.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::timing {
namespace {

using trace::Direction;

/// OpenCL has no query for whether an address is SVM.
struct SvmRanges {
  ForkSafeMutex mutex;
  std::map<std::uintptr_t, std::size_t, std::greater<>> size_by_start;
};

/// Gives the size of the SVM allocation that contains the address.
std::optional<std::size_t> svm_size(const void* pointer) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  auto& ranges = immortal<SvmRanges>();
  const std::lock_guard lock(ranges.mutex);
  const auto below = ranges.size_by_start.lower_bound(address);
  if (below == ranges.size_by_start.end() || address - below->first >= below->second)
    return std::nullopt;
  return below->second;
}

bool is_svm(const void* pointer) { return svm_size(pointer).has_value(); }

void set_svm_size(const void* start, std::size_t size) {
  recorder::shielded([&] {
    auto& ranges = immortal<SvmRanges>();
    const std::lock_guard lock(ranges.mutex);
    ranges.size_by_start.erase(reinterpret_cast<std::uintptr_t>(start));
    if (start != nullptr && size > 0)
      ranges.size_by_start[reinterpret_cast<std::uintptr_t>(start)] = size;
  });
}

void* svm_alloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  void* memory = next.clSVMAlloc(context, flags, size, alignment);
  set_svm_size(memory, size);
  return memory;
}

void svm_free(cl_context context, void* memory) {
  set_svm_size(memory, 0);
  next.clSVMFree(context, memory);
}

cl_int svm_free_later(cl_command_queue queue, cl_uint memory_count, void** memories,
                      void (*free_function)(cl_command_queue, cl_uint, void**, void*), void* data,
                      cl_uint count, const cl_event* waits, cl_event* event) {
  // The ranges are forgotten before the call, since another thread may get these addresses at once.
  // If the program has its own free function, that function calls clSVMFree.
  for (cl_uint i = 0; free_function == nullptr && memories != nullptr && i < memory_count; ++i)
    set_svm_size(memories[i], 0);
  Enqueue unrecorded(queue, {count, waits, event}, no_record);
  return unrecorded.finish(next.clEnqueueSVMFree(queue, memory_count, memories, free_function, data,
                                                 count, waits, event));
}

cl_int svm_migrate(cl_command_queue queue, cl_uint memory_count, const void** memories,
                   const size_t* sizes, cl_mem_migration_flags flags, cl_uint count,
                   const cl_event* waits, cl_event* event) {
  const auto describe = [&] {
    std::uint64_t total = 0;
    for (cl_uint i = 0; memories != nullptr && i < memory_count; ++i)
      total += sizes != nullptr && sizes[i] != 0 ? sizes[i] : svm_size(memories[i]).value_or(0);
    return migration(name_of<&Table::clEnqueueSVMMigrateMem>, flags, total);
  };
  return record_transfer(queue, CL_FALSE, {count, waits, event}, describe, [&](cl_event* ours) {
    return next.clEnqueueSVMMigrateMem(queue, memory_count, memories, sizes, flags, count, waits,
                                       ours);
  });
}

cl_int svm_copy(cl_command_queue queue, cl_bool blocking, void* to, const void* from, size_t size,
                cl_uint count, const cl_event* waits, cl_event* event) {
  return record_transfer(
      queue, blocking, {count, waits, event},
      [&] {
        return Transfer{name_of<&Table::clEnqueueSVMMemcpy>,
                        recorder::direction_of(is_svm(from), is_svm(to)), size};
      },
      [&](cl_event* ours) {
        return next.clEnqueueSVMMemcpy(queue, blocking, to, from, size, count, waits, ours);
      });
}

cl_int svm_unmap(cl_command_queue queue, void* memory, cl_uint count, const cl_event* waits,
                 cl_event* event) {
  return record_transfer(
      queue, CL_FALSE, {count, waits, event},
      [] {
        return Transfer{name_of<&Table::clEnqueueSVMUnmap>, Direction::to_device};
      },
      [&](cl_event* ours) { return next.clEnqueueSVMUnmap(queue, memory, count, waits, ours); });
}

bool is_on_device(cl_command_queue queue, const void* address) {
  const auto ask = reinterpret_cast<clGetMemAllocInfoINTEL_fn>(
      platforms_function(queue, "clGetMemAllocInfoINTEL"));
  const auto context = ocl::info<cl_context>(driver, queue, CL_QUEUE_CONTEXT);
  cl_unified_shared_memory_type_intel type = CL_MEM_TYPE_UNKNOWN_INTEL;
  if (ask != nullptr && context)
    ask(*context, address, CL_MEM_ALLOC_TYPE_INTEL, sizeof type, &type, nullptr);
  return type == CL_MEM_TYPE_DEVICE_INTEL || type == CL_MEM_TYPE_SHARED_INTEL;
}

/// `leading` is the extension function's arguments between its queue and its event.
template <auto Slot, class... Leading>
cl_int usm_transfer(cl_command_queue queue, cl_bool blocking, const void* from, const void* to,
                    size_t size, cl_event* event, Leading... leading) {
  const Events events = events_among<sizeof...(Leading)>(std::tuple(leading..., event));
  const auto describe = [&] {
    return Transfer{name_of<Slot>,
                    recorder::direction_of(is_on_device(queue, from), is_on_device(queue, to)),
                    size};
  };
  return record_transfer(queue, blocking, events, describe, [&](cl_event* ours) {
    return (next.by_name.*Slot)(queue, leading..., ours);
  });
}

cl_int usm_copy(cl_command_queue queue, cl_bool blocking, void* to, const void* from, size_t size,
                cl_uint count, const cl_event* waits, cl_event* event) {
  return usm_transfer<&Extensions::clEnqueueMemcpyINTEL>(queue, blocking, from, to, size, event,
                                                         blocking, to, from, size, count, waits);
}

cl_int usm_fill(cl_command_queue queue, void* to, const void* pattern, size_t pattern_size,
                size_t size, cl_uint count, const cl_event* waits, cl_event* event) {
  return usm_transfer<&Extensions::clEnqueueMemFillINTEL>(
      queue, CL_FALSE, to, to, size, event, to, pattern, pattern_size, size, count, waits);
}

cl_int usm_set(cl_command_queue queue, void* to, cl_int value, size_t size, cl_uint count,
               const cl_event* waits, cl_event* event) {
  return usm_transfer<&Extensions::clEnqueueMemsetINTEL>(queue, CL_FALSE, to, to, size, event, to,
                                                         value, size, count, waits);
}

cl_int usm_migrate(cl_command_queue queue, const void* memory, size_t size,
                   cl_mem_migration_flags flags, cl_uint count, const cl_event* waits,
                   cl_event* event) {
  return record_transfer(
      queue, CL_FALSE, {count, waits, event},
      [&] { return migration(name_of<&Extensions::clEnqueueMigrateMemINTEL>, flags, size); },
      [&](cl_event* ours) {
        return next.by_name.clEnqueueMigrateMemINTEL(queue, memory, size, flags, count, waits,
                                                     ours);
      });
}

}  // namespace

void hook_shared_memory(Table& table) {
  table.clSVMAlloc = svm_alloc;
  table.clSVMFree = svm_free;
  table.clEnqueueSVMFree = svm_free_later;
  table.clEnqueueSVMMigrateMem = svm_migrate;
  table.clEnqueueSVMMemcpy = svm_copy;
  table.clEnqueueSVMUnmap = svm_unmap;
  table.by_name.clEnqueueMemcpyINTEL = usm_copy;
  table.by_name.clEnqueueMemFillINTEL = usm_fill;
  table.by_name.clEnqueueMemsetINTEL = usm_set;
  table.by_name.clEnqueueMigrateMemINTEL = usm_migrate;
}

}  // namespace oclze::ocl_layer::timing
