// Hooks every call from which a program can learn that a command has finished. The command's times
// are in the recording before that call returns.

#include <new>
#include <tuple>

#include "layers/ocl/extensions.hpp"
#include "layers/ocl/timing/hooks.hpp"
#include "layers/ocl/timing/queues.hpp"

namespace oclze::ocl_layer::timing {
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

/// Hooks a command that is not recorded, but whose event can make another queue wait for this one.
template <auto Slot, class... Args>
cl_int exposing(cl_command_queue handle, Args... args) {
  const bool gives_event = std::get<sizeof...(Args) - 1>(std::tuple(args...)) != nullptr;
  if (const auto queue = gives_event ? find_queue(handle) : nullptr) queue->backlog->expose();
  return (next.*Slot)(handle, args...);
}

template <auto... Slots>
void watch_events_of(Table& table) {
  ((table.*Slots = exposing<Slots>), ...);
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

/// A command that is enqueued outside the chain can give the program an event of any queue.
void* looked_up(const char* name, void* address) {
  if (address != nullptr && std::string_view(name).starts_with("clEnqueue") &&
      find_slot(next.by_name, name) == nullptr)
    recorder::Backlog::expose_all();
  return address;
}

}  // namespace

void hook_waits(Table& table) {
  table.clFinish = finish;
  table.clWaitForEvents = [](cl_uint count, const cl_event* events) {
    return after_wait(next.clWaitForEvents(count, events));
  };
  watch_events_of<&Table::clEnqueueMarker, &Table::clEnqueueMarkerWithWaitList,
                  &Table::clEnqueueBarrierWithWaitList, &Table::clEnqueueAcquireGLObjects,
                  &Table::clEnqueueReleaseGLObjects, &Table::clEnqueueAcquireEGLObjectsKHR,
                  &Table::clEnqueueReleaseEGLObjectsKHR>(table);
  table.clGetEventInfo = get_event_info;
  table.clSetEventCallback = set_event_callback;
  table.clGetExtensionFunctionAddress = [](const char* name) {
    return looked_up(name, next.clGetExtensionFunctionAddress(name));
  };
  table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform, const char* name) {
    return looked_up(name, next.clGetExtensionFunctionAddressForPlatform(platform, name));
  };
}

}  // namespace oclze::ocl_layer::timing
