// However the program learns that work is over, the times are in the recording before it does.

#include <new>

#include "ocl_layer/layer.hpp"
#include "recorder/backlog.hpp"

namespace oclze::ocl_layer {
namespace {

cl_int after_wait(cl_int status) {
  recorder::shielded(recorder::Backlog::collect_all);
  return status;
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
  table.clFinish = [](cl_command_queue queue) { return after_wait(next.clFinish(queue)); };
  table.clWaitForEvents = [](cl_uint count, const cl_event* events) {
    return after_wait(next.clWaitForEvents(count, events));
  };
  table.clGetEventInfo = get_event_info;
  table.clSetEventCallback = set_event_callback;
}

}  // namespace oclze::ocl_layer
