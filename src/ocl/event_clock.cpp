#include "ocl/event_clock.hpp"

namespace oclze::ocl {

void EventClock::observe(const Dispatch& cl, std::uint64_t queued_ns, const Bracket& call) {
  if (queued_ns != 0) return offset_.observe(queued_ns, call);
  // Intel's CPU runtime does not stamp markers.
  cl_ulong device_ns = 0;
  cl_ulong drivers_host_ns = 0;
  const std::uint64_t before_ns = host_time_ns();
  if (!has_timer_ ||
      cl.clGetDeviceAndHostTimer(device_, &device_ns, &drivers_host_ns) != CL_SUCCESS)
    return;
  offset_.observe(device_ns, {before_ns, host_time_ns()});
}

}  // namespace oclze::ocl
