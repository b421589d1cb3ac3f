// Hooks every call from which a program can learn that a command has finished. The command's times
// are in the recording before that call returns.

#include "layers/ocl/timing/waits.hpp"

#include <new>
#include <tuple>

#include "layers/ocl/extensions.hpp"
#include "layers/ocl/timing/commands.hpp"
#include "profile/aside.hpp"

namespace oclze::ocl_layer::timing {
namespace {

/// True once the program can enqueue commands that the layer does not see.
constinit std::atomic<bool> has_unseen_commands = false;

/// `state` is what the program has learnt of the event.
void after_end(cl_event event, cl_int state) {
  if (state == CL_COMPLETE) after_completion({&event, 1});
  if (state < CL_COMPLETE) after_unknown_wait();
}

cl_int finish(cl_command_queue handle) {
  const auto queue = hold(find_queue(handle));
  const std::uint64_t covered = queue ? queue->backlog->end() : 0;
  const cl_int status = next.clFinish(handle);
  // A GPU reports a fault here, and the launch that caused it should stay in flight.
  if (!queue || status != CL_SUCCESS) return after_unknown_wait(), status;
  recorder::shielded([&] {
    queue->backlog->read_before(covered);
    after_any_wait();
  });
  return status;
}

cl_int wait_for_events(cl_uint count, const cl_event* events) {
  const cl_int status = next.clWaitForEvents(count, events);
  if (status == CL_SUCCESS) after_completion({events, count});
  if (status != CL_SUCCESS) after_unknown_wait();
  return status;
}

cl_int free_when_idle(cl_context context, void* memory) {
  const cl_int status = next.by_name.clMemBlockingFreeINTEL(context, memory);
  after_unknown_wait();
  return status;
}

/// Hooks a command that is not recorded, but that the program or other commands can wait for. Its
/// last arguments are its wait list and its event.
template <auto Slot, Order Kind, class... Args>
cl_int unrecorded(cl_command_queue handle, Args... args) {
  Enqueue command(handle, events_among<sizeof...(Args) - 1>(std::tuple(args...)), no_record, Kind);
  return command.finish((next.*Slot)(handle, args...));
}

template <Order Kind, auto... Slots>
void follow_order_of(Table& table) {
  ((table.*Slots = unrecorded<Slots, Kind>), ...);
}

void hook_ordering_of_opencl_1_1(Table& table) {
  table.clEnqueueMarker = [](cl_command_queue handle, cl_event* event) {
    Enqueue command(handle, {0, nullptr, event}, no_record, Order::marker);
    return command.finish(next.clEnqueueMarker(handle, event));
  };
  table.clEnqueueBarrier = [](cl_command_queue handle) {
    Enqueue command(handle, {}, no_record, Order::barrier);
    return command.finish(next.clEnqueueBarrier(handle));
  };
  table.clEnqueueWaitForEvents = [](cl_command_queue handle, cl_uint count, const cl_event* waits) {
    Enqueue command(handle, {count, waits}, no_record, Order::barrier);
    return command.finish(next.clEnqueueWaitForEvents(handle, count, waits));
  };
}

cl_int get_event_info(cl_event event, cl_event_info name, size_t capacity, void* value,
                      size_t* size) {
  const cl_int status = next.clGetEventInfo(event, name, capacity, value, size);
  if (status == CL_SUCCESS && name == CL_EVENT_COMMAND_EXECUTION_STATUS && value != nullptr)
    after_end(event, *static_cast<cl_int*>(value));
  return status;
}

struct Callback {
  void (*function)(cl_event, cl_int, void*);
  void* data;
};

void call_back(cl_event event, cl_int status, void* data) {
  const std::unique_ptr<Callback> callback(static_cast<Callback*>(data));
  after_end(event, status);
  callback->function(event, status, callback->data);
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
    has_unseen_commands = true;
  return address;
}

}  // namespace

void after_any_wait() {
  if (has_unseen_commands.load(std::memory_order_relaxed)) recorder::backlogs()->poll();
}

void after_completion(std::span<const cl_event> events) noexcept {
  recorder::shielded([&] {
    bool all_known = true;
    for (cl_event event : events) {
      const Queue* queue = queue_of(event);
      all_known = queue != nullptr && queue->backlog->read_event(event) && all_known;
    }
    all_known || !has_unseen_commands ? after_any_wait() : after_unknown_wait();
  });
}

void after_unknown_wait() noexcept {
  recorder::shielded([] { recorder::backlogs()->sweep({patience_for_an_answer}); });
}

void hook_waits(Table& table) {
  table.clFinish = finish;
  table.clWaitForEvents = wait_for_events;
  table.by_name.clMemBlockingFreeINTEL = free_when_idle;
  follow_order_of<Order::marker, &Table::clEnqueueMarkerWithWaitList>(table);
  follow_order_of<Order::barrier, &Table::clEnqueueBarrierWithWaitList>(table);
  follow_order_of<Order::command, &Table::clEnqueueAcquireGLObjects,
                  &Table::clEnqueueReleaseGLObjects, &Table::clEnqueueAcquireEGLObjectsKHR,
                  &Table::clEnqueueReleaseEGLObjectsKHR>(table);
  hook_ordering_of_opencl_1_1(table);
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
