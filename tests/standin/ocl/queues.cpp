// A command finishes only once its queue has been flushed, which is all that OpenCL promises.

#include <algorithm>
#include <atomic>
#include <ctime>
#include <span>

#include "standin/ocl/objects.hpp"

namespace standin::ocl {
namespace {

std::atomic<bool> spinning = false;

/// Days away from the host's clock, so that a test notices an unconverted time.
cl_ulong device_time() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_RAW, &now);
  return static_cast<cl_ulong>((now.tv_sec + 1'000'000) * 1'000'000'000 + now.tv_nsec);
}

cl_int clGetDeviceAndHostTimer(cl_device_id /*device*/, cl_ulong* device_ns, cl_ulong* host_ns) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  *device_ns = device_time();
  *host_ns = 42;  // The driver's host clock need not be the program's.
  return CL_SUCCESS;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* status) {
  STANDIN_ENTER(refuse(status));
  const bool profiling = (properties & CL_QUEUE_PROFILING_ENABLE) != 0;
  return created(new _cl_command_queue{{context->dispatch}, Held(context), device, profiling},
                 status);
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t capacity,
                             void* value, size_t* size) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  Facts facts;
  facts.set(CL_QUEUE_DEVICE, queue->device);
  facts.set<cl_command_queue_properties>(CL_QUEUE_PROPERTIES,
                                         queue->profiling ? CL_QUEUE_PROFILING_ENABLE : 0);
  return facts.answer(name, capacity, value, size);
}

cl_int clFlush(cl_command_queue queue) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  queue->flushed = queue->enqueued;
  return CL_SUCCESS;
}

cl_int clReleaseCommandQueue(cl_command_queue queue) {
  const std::lock_guard lock(mutex());
  queue->flushed = queue->enqueued;
  return release(queue);
}

void add_command(cl_command_queue queue, cl_event* event) {
  ++queue->enqueued;
  if (event == nullptr) return;
  ++observations().events_made;
  *event = created(
      new _cl_event{{queue->dispatch}, Held(queue), queue->enqueued, script().command_status},
      nullptr);
  const cl_ulong now = device_time();
  std::ranges::transform(script().times, (*event)->times.begin(),
                         [&](std::int64_t offset) { return now + static_cast<cl_ulong>(offset); });
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint /*dimensions*/,
                              const size_t* /*offset*/, const size_t* /*global*/,
                              const size_t* /*local*/, cl_uint wait_count,
                              const cl_event* wait_list, cl_event* event) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  if ((wait_count > 0) != (wait_list != nullptr)) return CL_INVALID_EVENT_WAIT_LIST;
  if (std::ranges::count(kernel->argument_is_set, false) > 0) return CL_INVALID_KERNEL_ARGS;
  ++observations().launches;
  Places awaited;
  for (cl_event other : std::span(wait_list, wait_count)) {
    awaited.emplace_back(other->queue.get(), other->position);
  }
  add_command(queue, event);
  if (event != nullptr) (*event)->awaited = std::move(awaited);
  return CL_SUCCESS;
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint /*wait_count*/,
                                   const cl_event* /*wait_list*/, cl_event* event) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  ++observations().markers;
  add_command(queue, event);
  if (event != nullptr && !script().stamps_markers) (*event)->times[0] = 0;
  return CL_SUCCESS;
}

cl_int status_of(cl_event event) {
  if (event->position > event->queue->flushed) return CL_QUEUED;
  return script().stalled ? CL_RUNNING : event->final_status;
}

cl_int clWaitForEvents(cl_uint /*count*/, const cl_event* events) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  events[0]->queue->flushed = events[0]->queue->enqueued;
  events[0]->queue->waited_for = events[0]->position;
  for (const auto& [queue, position] : events[0]->awaited) {
    queue->waited_for = std::max(queue->waited_for, position);
  }
  return CL_SUCCESS;
}

void block_unless_waited_for(cl_event event) {
  std::unique_lock lock(mutex());
  if (event->position <= event->queue->waited_for) return;
  lock.unlock();
  spinning.wait(true);
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t capacity, void* value,
                      size_t* size) {
  if (name == CL_EVENT_COMMAND_EXECUTION_STATUS) block_unless_waited_for(event);
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  Facts facts;
  facts.set(CL_EVENT_COMMAND_QUEUE, event->queue.get());
  facts.set(CL_EVENT_COMMAND_EXECUTION_STATUS, status_of(event));
  return facts.answer(name, capacity, value, size);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t capacity, void* value,
                               size_t* size) {
  block_unless_waited_for(event);
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  if (status_of(event) > CL_COMPLETE) ++observations().early_time_queries;
  if (!event->queue->profiling || status_of(event) != CL_COMPLETE) {
    return CL_PROFILING_INFO_NOT_AVAILABLE;
  }
  Facts facts;
  for (cl_uint i = 0; i < 4; ++i) facts.set(CL_PROFILING_COMMAND_QUEUED + i, event->times[i]);
  return facts.answer(name, capacity, value, size);
}

cl_int clRetainEvent(cl_event event) {
  STANDIN_ENTER(CL_OUT_OF_RESOURCES);
  return retain(event);
}

}  // namespace

void set_spinning(bool is_spinning) {
  spinning = is_spinning;
  spinning.notify_all();
}

void add_queue_functions(cl_icd_dispatch& table, bool opencl_3) {
  table.clCreateCommandQueue = clCreateCommandQueue;
  table.clGetCommandQueueInfo = clGetCommandQueueInfo;
  table.clFlush = table.clFinish = clFlush;
  table.clReleaseCommandQueue = clReleaseCommandQueue;
  table.clEnqueueNDRangeKernel = clEnqueueNDRangeKernel;
  table.clEnqueueMarkerWithWaitList = clEnqueueMarkerWithWaitList;
  table.clGetEventInfo = clGetEventInfo;
  table.clGetEventProfilingInfo = clGetEventProfilingInfo;
  table.clWaitForEvents = clWaitForEvents;
  table.clRetainEvent = clRetainEvent;
  table.clReleaseEvent = release;
  if (opencl_3) table.clGetDeviceAndHostTimer = clGetDeviceAndHostTimer;
}

}  // namespace standin::ocl
