#include "base/transfers.hpp"

#include <oclze/ocl/transfers.hpp>

#include "ocl/owned.hpp"
#include "ocl/profiling.hpp"
#include "ocl/usm.hpp"

namespace oclze::ocl {
namespace {

/// A queue, and what a transfer on it waits for and is recorded by.
struct Route {
  const Dispatch& cl;
  Profiler* profiler;
  cl_command_queue queue;
  const LaunchEvents& events;

  /// Calls an enqueue function with the queue, these arguments and the events.
  template <class Function, class... Args>
  Result<void> send(std::string_view name, std::size_t bytes, const char* call, Function function,
                    Args... args) const {
    const auto& waits = events.wait_for;
    const auto enqueue_command = [&](cl_event* event) {
      return check(call, function(queue, args..., static_cast<cl_uint>(waits.size()),
                                  waits.empty() ? nullptr : waits.data(), event));
    };
    if (profiler == nullptr || !profiler->enabled()) return enqueue_command(events.signal);
    return enqueue_transfer(cl, *profiler, queue, name, bytes, events.signal, enqueue_command);
  }

  /// Drivers refuse a transfer of 0 bytes.
  Result<void> send_nothing(std::string_view name) const {
    return send(name, 0, "clEnqueueMarkerWithWaitList", cl.clEnqueueMarkerWithWaitList);
  }

  Result<cl_device_id> device() const { return info<cl_device_id>(cl, queue, CL_QUEUE_DEVICE); }
};

/// Gives the address at which a transfer starts, or null for a buffer.
template <class Void>
Result<Void*> start_of(const Dispatch& cl, const char* side, const TransferEnd<Void>& place,
                       std::size_t bytes) {
  const std::size_t size = place.buffer == nullptr
                               ? place.size
                               : OCLZE_TRY(OCLZE_CL_INFO(std::size_t, cl, clGetMemObjectInfo,
                                                         place.buffer, cl_mem_info{CL_MEM_SIZE}));
  OCLZE_TRY(check_place(side, place.buffer == nullptr && place.address == nullptr, place.offset,
                        size, bytes));
  if (place.buffer != nullptr) return nullptr;
  using Byte = std::conditional_t<std::is_const_v<Void>, const char, char>;
  return static_cast<Byte*>(place.address) + place.offset;
}

Result<void> send_copy(const Route& route, const Destination& to, const Source& from,
                       std::size_t bytes) {
  if (bytes == 0) return route.send_nothing(copy_name);
  const Dispatch& cl = route.cl;
  void* target = OCLZE_TRY(start_of(cl, "destination", to, bytes));
  const void* origin = OCLZE_TRY(start_of(cl, "source", from, bytes));
  const auto send = [&](auto... args) { return route.send(copy_name, bytes, args...); };
  const cl_bool blocks = CL_FALSE;
  if (target == nullptr && origin == nullptr) {
    return send("clEnqueueCopyBuffer", cl.clEnqueueCopyBuffer, from.buffer, to.buffer, from.offset,
                to.offset, bytes);
  }
  if (target == nullptr) {
    return send("clEnqueueWriteBuffer", cl.clEnqueueWriteBuffer, to.buffer, blocks, to.offset,
                bytes, origin);
  }
  if (origin == nullptr) {
    return send("clEnqueueReadBuffer", cl.clEnqueueReadBuffer, from.buffer, blocks, from.offset,
                bytes, target);
  }
  cl_device_id device = OCLZE_TRY(route.device());
  const auto function = OCLZE_TRY(OCLZE_CL_USM(cl, device, clEnqueueMemcpyINTEL));
  return send("clEnqueueMemcpyINTEL", function, blocks, target, origin, bytes);
}

Result<void> send_fill(const Route& route, const Destination& to, ByteView pattern,
                       std::size_t bytes) {
  OCLZE_TRY(check_pattern(pattern));
  if (bytes == 0) return route.send_nothing(fill_name);
  const Dispatch& cl = route.cl;
  void* target = OCLZE_TRY(start_of(cl, "destination", to, bytes));
  if (pattern.size() > 128 || bytes % pattern.size() != 0 || to.offset % pattern.size() != 0) {
    return make_error(ErrorKind::invalid_argument,
                      "a fill pattern of {} bytes is over 128, or does not divide the {} bytes and "
                      "their offset {}",
                      pattern.size(), bytes, to.offset);
  }
  if (target == nullptr) {
    return route.send(fill_name, bytes, "clEnqueueFillBuffer", cl.clEnqueueFillBuffer, to.buffer,
                      pattern.data(), pattern.size(), to.offset, bytes);
  }
  cl_device_id device = OCLZE_TRY(route.device());
  const auto function = OCLZE_TRY(OCLZE_CL_USM(cl, device, clEnqueueMemFillINTEL));
  return route.send(fill_name, bytes, "clEnqueueMemFillINTEL", function, target, pattern.data(),
                    pattern.size(), bytes);
}

Result<void> copy_on(Profiler* profiler, cl_command_queue queue, const Destination& to,
                     const Source& from, std::size_t bytes, const LaunchEvents& events) {
  return with_loader([&](const Dispatch& cl) {
    return send_copy({cl, profiler, queue, events}, to, from, bytes);
  });
}

Result<void> fill_on(Profiler* profiler, cl_command_queue queue, const Destination& to,
                     ByteView pattern, std::size_t bytes, const LaunchEvents& events) {
  return with_loader([&](const Dispatch& cl) {
    return send_fill({cl, profiler, queue, events}, to, pattern, bytes);
  });
}

Result<void> copy_and_wait(Profiler* profiler, cl_command_queue queue, const Destination& to,
                           const Source& from, std::size_t bytes) {
  return with_loader([&](const Dispatch& cl) -> Result<void> {
    const auto properties = OCLZE_TRY(info<cl_bitfield>(cl, queue, CL_QUEUE_PROPERTIES));
    if ((properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0)
      OCLZE_TRY(OCLZE_CL_CALL(cl, clFinish, queue));
    // Unlike clFinish, a wait for the event says whether the copy failed.
    cl_event event = nullptr;
    OCLZE_TRY(send_copy({cl, profiler, queue, {.signal = &event}}, to, from, bytes));
    const auto owned = own(cl, event);
    return OCLZE_CL_CALL(cl, clWaitForEvents, 1, &event);
  });
}

}  // namespace

Result<void> copy(cl_command_queue queue, Destination destination, Source source, std::size_t bytes,
                  const LaunchEvents& events) {
  return copy_on(nullptr, queue, destination, source, bytes, events);
}

Result<void> copy(Profiler& profiler, cl_command_queue queue, Destination destination,
                  Source source, std::size_t bytes, const LaunchEvents& events) {
  return copy_on(&profiler, queue, destination, source, bytes, events);
}

Result<void> fill(cl_command_queue queue, Destination destination, ByteView pattern,
                  std::size_t bytes, const LaunchEvents& events) {
  return fill_on(nullptr, queue, destination, pattern, bytes, events);
}

Result<void> fill(Profiler& profiler, cl_command_queue queue, Destination destination,
                  ByteView pattern, std::size_t bytes, const LaunchEvents& events) {
  return fill_on(&profiler, queue, destination, pattern, bytes, events);
}

Result<void> read(cl_command_queue queue, void* destination, Source source, std::size_t bytes) {
  return copy_and_wait(nullptr, queue, destination, source, bytes);
}

Result<void> read(Profiler& profiler, cl_command_queue queue, void* destination, Source source,
                  std::size_t bytes) {
  return copy_and_wait(&profiler, queue, destination, source, bytes);
}

Result<void> write(cl_command_queue queue, Destination destination, const void* source,
                   std::size_t bytes) {
  return copy_and_wait(nullptr, queue, destination, source, bytes);
}

Result<void> write(Profiler& profiler, cl_command_queue queue, Destination destination,
                   const void* source, std::size_t bytes) {
  return copy_and_wait(&profiler, queue, destination, source, bytes);
}

}  // namespace oclze::ocl
