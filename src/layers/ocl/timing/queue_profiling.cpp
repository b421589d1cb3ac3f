// Turns profiling on for every queue, and hides that from the program.

#include "layers/ocl/answer.hpp"
#include "layers/ocl/timing/hooks.hpp"
#include "layers/ocl/timing/queues.hpp"
#include "layers/ocl/timing/waits.hpp"

namespace oclze::ocl_layer::timing {
namespace {

/// `create(true)` makes the queue with profiling added, and `create(false)` as the program asked.
template <class Create>
cl_command_queue create_queue(bool can_add_profiling, const QueueProperties& own, Create create) {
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
  QueueProperties own;
  QueueProperties ours;
  recorder::shielded([&] {
    QueueProperties others;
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

cl_command_queue create_by_extension(cl_context context, cl_device_id device,
                                     const cl_queue_properties* list, cl_int* status) {
  return create_with_list(next.by_name.clCreateCommandQueueWithPropertiesKHR, context, device, list,
                          status);
}

/// A queue with counters is always profiled. The hook is needed because such a queue may reuse the
/// address of a queue whose profiling was hidden.
cl_command_queue create_with_counters(cl_context context, cl_device_id device,
                                      cl_command_queue_properties flags, cl_uint configuration,
                                      cl_int* status) {
  return create_queue(false, {}, [&](bool /*add*/) {
    return next.by_name.clCreatePerfCountersCommandQueueINTEL(context, device, flags, configuration,
                                                              status);
  });
}

cl_int get_queue_info(cl_command_queue handle, cl_command_queue_info name, size_t capacity,
                      void* value, size_t* size) {
  const bool about_properties = name == CL_QUEUE_PROPERTIES || name == CL_QUEUE_PROPERTIES_ARRAY;
  const Queue* queue = about_properties ? known_queue(handle) : nullptr;
  const bool hidden = queue != nullptr && queue->own_properties;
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
  const Queue* queue = queue_of(event);
  if (queue != nullptr && queue->own_properties) return CL_PROFILING_INFO_NOT_AVAILABLE;
  const cl_int status = next.clGetEventProfilingInfo(event, name, capacity, value, size);
  // A program can wait for a command by polling for its end time.
  if (status == CL_SUCCESS && name == CL_PROFILING_COMMAND_END) after_completion({&event, 1});
  return status;
}

}  // namespace

void hook_queue_profiling(Table& table) {
  table.clCreateCommandQueue = create_with_flags;
  table.clCreateCommandQueueWithProperties = create_in_core;
  table.by_name.clCreateCommandQueueWithPropertiesKHR = create_by_extension;
  table.by_name.clCreatePerfCountersCommandQueueINTEL = create_with_counters;
  table.clGetCommandQueueInfo = get_queue_info;
  table.clGetEventProfilingInfo = get_profiling_info;
}

}  // namespace oclze::ocl_layer::timing
