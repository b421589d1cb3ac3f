// Turns profiling on for every queue, and hides that from the program.

#include "ocl_layer/queues.hpp"

#include <map>
#include <shared_mutex>

#include "base/immortal.hpp"
#include "device/simulated.hpp"
#include "ocl/info.hpp"
#include "ocl_layer/answer.hpp"
#include "ocl_layer/layer.hpp"

namespace oclze::ocl_layer {
namespace {

using Properties = std::vector<cl_queue_properties>;

/// An entry stays until its handle is reused, as a queue's events may outlive it.
struct Queues {
  std::shared_mutex mutex;
  std::map<cl_command_queue, std::shared_ptr<const Queue>> by_handle;
  std::atomic<std::uint64_t> last_number = 0;
};

std::shared_ptr<const Queue> known_queue(cl_command_queue handle) {
  auto& queues = immortal<Queues>();
  const std::shared_lock lock(queues.mutex);
  const auto found = queues.by_handle.find(handle);
  return found != queues.by_handle.end() ? found->second : nullptr;
}

/// Null if the driver does not describe it.
std::shared_ptr<Queue> describe_queue(cl_command_queue handle) {
  const auto device = ocl::info<cl_device_id>(next, handle, CL_QUEUE_DEVICE);
  const auto traits = device ? ocl::device_traits(next, *device) : device.error();
  if (!traits) return nullptr;
  const auto flags = ocl::info<cl_command_queue_properties>(next, handle, CL_QUEUE_PROPERTIES);
  const bool in_order = flags && (*flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  auto queue = std::make_shared<Queue>();
  queue->number = ++immortal<Queues>().last_number;
  queue->device = *device;
  queue->traits = *traits;
  queue->simulated = traits->identity.intel_gpu() && intel_gpu_is_simulated();
  queue->backlog = std::make_shared<recorder::BacklogOf<EventReader>>(in_order, *device, *traits);
  return queue;
}

void add_new_queue(cl_command_queue handle, std::optional<Properties> own_properties) {
  const auto queue = describe_queue(handle);
  if (!queue) return;
  queue->own_properties = std::move(own_properties);
  auto& queues = immortal<Queues>();
  std::unique_lock lock(queues.mutex);
  QueueCache::forget_all();
  const auto gone = std::exchange(queues.by_handle[handle], queue);
  lock.unlock();
  // Only now do we know: a release need not be the last, and does not wait.
  if (gone) gone->backlog->unwatched().end_all();
}

/// `create(true)` makes the queue with profiling added, and `create(false)` as the program asked.
template <class Create>
cl_command_queue create_queue(bool can_add_profiling, const Properties& own, Create create) {
  cl_command_queue queue = can_add_profiling ? create(true) : nullptr;
  const bool added = queue != nullptr;
  if (!added) queue = create(false);
  if (queue == nullptr) return nullptr;
  recorder::shielded([&] { add_new_queue(queue, added ? std::optional(own) : std::nullopt); });
  return queue;
}

cl_command_queue create_with_flags(cl_context context, cl_device_id device,
                                   cl_command_queue_properties flags, cl_int* status) {
  return create_queue((flags & CL_QUEUE_PROFILING_ENABLE) == 0, {}, [&](bool add) {
    return next.clCreateCommandQueue(context, device, flags | (add ? CL_QUEUE_PROFILING_ENABLE : 0),
                                     status);
  });
}

template <class Function>
cl_command_queue create_with_list(Function function, cl_context context, cl_device_id device,
                                  const cl_queue_properties* list, cl_int* status) {
  Properties own;
  Properties ours;
  recorder::shielded([&] {
    Properties others;
    cl_queue_properties flags = 0;
    for (const auto* pair = list; pair != nullptr && pair[0] != 0; pair += 2) {
      own.insert(own.end(), pair, pair + 2);
      if (pair[0] == CL_QUEUE_PROPERTIES) {
        flags = pair[1];
      } else {
        others.insert(others.end(), pair, pair + 2);
      }
    }
    if (list != nullptr) own.push_back(0);
    if ((flags & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE)) != 0) return;
    others.insert(others.end(), {CL_QUEUE_PROPERTIES, flags | CL_QUEUE_PROFILING_ENABLE, 0});
    ours = std::move(others);
  });
  return create_queue(!ours.empty(), own, [&](bool add) {
    return function(context, device, add ? ours.data() : list, status);
  });
}

cl_command_queue create_in_core(cl_context context, cl_device_id device,
                                const cl_queue_properties* list, cl_int* status) {
  return create_with_list(next.clCreateCommandQueueWithProperties, context, device, list, status);
}

template <class Function>
Function extension_of(cl_device_id device, const char* name, cl_int* status) {
  cl_platform_id platform = nullptr;
  next.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(void*), &platform, nullptr);
  const auto function = ocl::Platform{platform}.extension<Function>(next, name);
  if (function == nullptr && status != nullptr) *status = CL_INVALID_DEVICE;
  return function;
}

cl_command_queue create_by_extension(cl_context context, cl_device_id device,
                                     const cl_queue_properties* list, cl_int* status) {
  const auto function = extension_of<decltype(&create_in_core)>(
      device, "clCreateCommandQueueWithPropertiesKHR", status);
  return function != nullptr ? create_with_list(function, context, device, list, status) : nullptr;
}

/// Its queues are always profiled. It is wrapped because one may get the address of a queue that
/// was not.
cl_command_queue create_with_counters(cl_context context, cl_device_id device,
                                      cl_command_queue_properties flags, cl_uint configuration,
                                      cl_int* status) {
  const auto function = extension_of<decltype(&create_with_counters)>(
      device, "clCreatePerfCountersCommandQueueINTEL", status);
  if (function == nullptr) return nullptr;
  return create_queue(false, {}, [&](bool /*add*/) {
    return function(context, device, flags, configuration, status);
  });
}

cl_int get_queue_info(cl_command_queue handle, cl_command_queue_info name, size_t capacity,
                      void* value, size_t* size) {
  const bool about_properties = name == CL_QUEUE_PROPERTIES || name == CL_QUEUE_PROPERTIES_ARRAY;
  const auto queue = about_properties ? known_queue(handle) : nullptr;
  const bool hidden = queue && queue->own_properties;
  if (hidden && name == CL_QUEUE_PROPERTIES_ARRAY) {
    std::size_t ignored = 0;  // An old driver must still refuse the question.
    const cl_int status = next.clGetCommandQueueInfo(handle, name, 0, nullptr, &ignored);
    return status == CL_SUCCESS ? Answer{capacity, value, size}.give(*queue->own_properties)
                                : status;
  }
  const cl_int status = next.clGetCommandQueueInfo(handle, name, capacity, value, size);
  if (hidden && status == CL_SUCCESS && value != nullptr) {
    *static_cast<cl_command_queue_properties*>(value) &=
        ~cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE};
  }
  return status;
}

cl_int get_profiling_info(cl_event event, cl_profiling_info name, size_t capacity, void* value,
                          size_t* size) {
  cl_command_queue handle = nullptr;
  next.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(void*), &handle, nullptr);
  const auto queue = known_queue(handle);
  if (queue && queue->own_properties) return CL_PROFILING_INFO_NOT_AVAILABLE;
  const cl_int status = next.clGetEventProfilingInfo(event, name, capacity, value, size);
  // Asking for its end until there is one is a way to wait for a command.
  if (status == CL_SUCCESS && name == CL_PROFILING_COMMAND_END)
    recorder::shielded(recorder::Backlog::collect_all);
  return status;
}

cl_int release_queue(cl_command_queue handle) {
  const auto queue = known_queue(handle);
  // Before the release, so that our events do not keep the queue alive; after it, as it may wait.
  if (queue) recorder::shielded([&] { queue->backlog->collect(true); });
  const cl_int status = next.clReleaseCommandQueue(handle);
  if (queue) recorder::shielded([&] { queue->backlog->retire(); });
  return status;
}

}  // namespace

const Queue* look_up_queue(cl_command_queue handle) noexcept {
  const Queue* found = known_queue(handle).get();
  if (found != nullptr) return found;
  recorder::shielded([&] {  // We did not see it being made.
    const auto queue = describe_queue(handle);
    if (!queue) return;
    auto& queues = immortal<Queues>();
    const std::lock_guard lock(queues.mutex);
    found = queues.by_handle.emplace(handle, queue).first->second.get();
  });
  return found;
}

void* extension_for(cl_command_queue queue, const char* name) {
  void* address = nullptr;
  recorder::shielded([&] {
    if (const auto known = find_queue(queue))
      address = known->traits.platform.extension<void*>(next, name);
  });
  return address;
}

void* queue_extension(std::string_view name) {
  if (name == "clCreatePerfCountersCommandQueueINTEL") return as_address(create_with_counters);
  return name == "clCreateCommandQueueWithPropertiesKHR" ? as_address(create_by_extension)
                                                         : nullptr;
}

void intercept_queues(Dispatch& table) {
  table.clCreateCommandQueue = create_with_flags;
  table.clCreateCommandQueueWithProperties = create_in_core;
  table.clGetCommandQueueInfo = get_queue_info;
  table.clGetEventProfilingInfo = get_profiling_info;
  table.clReleaseCommandQueue = release_queue;
}

}  // namespace oclze::ocl_layer
