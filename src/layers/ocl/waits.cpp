// However the program learns that work is over, the times are in the recording before it does.

#include <new>
#include <tuple>

#include "layers/ocl/layer.hpp"
#include "layers/ocl/queues.hpp"

namespace oclze::ocl_layer {
namespace {

cl_int after_wait(cl_int status) {
  recorder::shielded(recorder::Backlog::collect_all);
  return status;
}

cl_int finish(cl_command_queue handle) {
  const auto queue = find_queue(handle);
  if (!queue) return after_wait(next.clFinish(handle));
  recorder::Backlog& backlog = *queue->backlog;
  const std::uint64_t awaited = backlog.unwatched().count();
  const cl_int status = next.clFinish(handle);
  recorder::shielded([&] {
    // A GPU reports a fault here, and the launch that caused it should stay in flight.
    if (status == CL_SUCCESS) backlog.unwatched().end_first(awaited);
    backlog.collect_with_dependencies();
  });
  return status;
}

/// For a command that is not recorded, but whose event can make another queue wait for this one.
template <auto Member, class... Args>
cl_int exposing(cl_command_queue handle, Args... args) {
  const bool gives_event = std::get<sizeof...(Args) - 1>(std::tuple(args...)) != nullptr;
  if (const auto queue = gives_event ? find_queue(handle) : nullptr) queue->backlog->expose();
  return (next.*Member)(handle, args...);
}

template <auto... Members>
void watch_events_of(Dispatch& table) {
  ((table.*Members = exposing<Members>), ...);
}

cl_int get_event_info(cl_event event, cl_event_info name, size_t capacity, void* value,
                      size_t* size) {
  const cl_int status = next.clGetEventInfo(event, name, capacity, value, size);
  const bool saw_end = status == CL_SUCCESS && name == CL_EVENT_COMMAND_EXECUTION_STATUS &&
                       value != nullptr && *static_cast<cl_int*>(value) <= CL_COMPLETE;
  return saw_end ? after_wait(status) : status;
}

struct Callback {
  void (*function)(cl_event, cl_int, void*);
  void* data;
};

void call_back(cl_event event, cl_int status, void* data) {
  const std::unique_ptr<Callback> callback(static_cast<Callback*>(data));
  callback->function(event, after_wait(status), callback->data);
}

cl_int set_event_callback(cl_event event, cl_int when, void (*function)(cl_event, cl_int, void*),
                          void* data) {
  auto* callback = when == CL_COMPLETE && function != nullptr ? new (std::nothrow)
                                                                    Callback{function, data}
                                                              : nullptr;
  if (callback == nullptr) return next.clSetEventCallback(event, when, function, data);
  const cl_int status = next.clSetEventCallback(event, when, call_back, callback);
  if (status != CL_SUCCESS) delete callback;
  return status;
}

}  // namespace

void intercept_waits(Dispatch& table) {
  table.clFinish = finish;
  table.clWaitForEvents = [](cl_uint count, const cl_event* events) {
    return after_wait(next.clWaitForEvents(count, events));
  };
  watch_events_of<&Dispatch::clEnqueueMarker, &Dispatch::clEnqueueMarkerWithWaitList,
                  &Dispatch::clEnqueueBarrierWithWaitList, &Dispatch::clEnqueueAcquireGLObjects,
                  &Dispatch::clEnqueueReleaseGLObjects, &Dispatch::clEnqueueAcquireEGLObjectsKHR,
                  &Dispatch::clEnqueueReleaseEGLObjectsKHR>(table);
  table.clGetEventInfo = get_event_info;
  table.clSetEventCallback = set_event_callback;
}

}  // namespace oclze::ocl_layer
