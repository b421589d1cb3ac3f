#include "layers/ocl/capture/events.hpp"

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/recorder.hpp"

namespace oclze::ocl_layer::capturing {
namespace {

/// It holds a reference to both events, so that neither handle is reused while it lasts.
struct Pose {
  cl_event launch = nullptr;
  /// Counts the program's references to the gate.
  std::int64_t references = 0;
};

auto& poses() { return immortal<recorder::ByHandle<cl_event, Pose>>(); }

cl_event launch_behind(cl_event event) {
  cl_event launch = poses().get(event).launch;
  return launch != nullptr ? launch : event;
}

void add_references(cl_event gate, std::int64_t count) {
  if (launch_behind(gate) == gate) return;
  bool is_last = false;
  poses().change(gate, [&](Pose& pose) {
    pose.references += count;
    is_last = pose.references == 0;
  });
  if (!is_last) return;
  driver.clReleaseEvent(poses().take(gate).launch);
  driver.clReleaseEvent(gate);
}

}  // namespace

cl_event posing_as(cl_event gate, cl_event launch) noexcept {
  driver.clRetainEvent(gate);
  recorder::shielded([&] {
    poses().set(gate, {launch, 1});
    driver.clRetainEvent(gate);
    driver.clRetainEvent(launch);
  });
  return gate;
}

void hook_events(Table& table) {
  table.clGetEventInfo = [](cl_event event, cl_event_info name, auto... rest) {
    const bool is_own =
        name == CL_EVENT_COMMAND_EXECUTION_STATUS || name == CL_EVENT_REFERENCE_COUNT;
    return next.clGetEventInfo(is_own ? event : launch_behind(event), name, rest...);
  };
  table.clGetEventProfilingInfo = [](cl_event event, auto... rest) {
    return next.clGetEventProfilingInfo(launch_behind(event), rest...);
  };
  table.clRetainEvent = [](cl_event event) {
    add_references(event, 1);
    return next.clRetainEvent(event);
  };
  table.clReleaseEvent = [](cl_event event) {
    add_references(event, -1);
    return next.clReleaseEvent(event);
  };
  // A callback may ask for the times after the program's last release, so the pose stays for good.
  table.clSetEventCallback = [](cl_event event, auto... rest) {
    add_references(event, 1);
    return next.clSetEventCallback(event, rest...);
  };
}

}  // namespace oclze::ocl_layer::capturing
