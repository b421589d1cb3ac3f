#pragma once

#include "ocl/event_clock.hpp"
#include "ocl/event_times.hpp"
#include "ocl/owned.hpp"
#include "ocl_layer/layer.hpp"
#include "recorder/recorder.hpp"

namespace oclze::ocl_layer {

/// Reads the times of one queue's commands into the recording.
class EventReader {
 public:
  static constexpr std::size_t batch = ocl::commands_between_polls;

  struct Work {
    trace::Slot slot;
    ocl::Owned<cl_event> event;
    /// If the clock was read around its call: when that returned. The slot has when it began.
    std::uint64_t returned_ns;
  };

  EventReader(cl_device_id device, const ocl::Platform& platform) : clock_(device, platform) {}

  /// False if the command is still running.
  bool collect(const Work& work) {
    Timestamps times;
    if (!ocl::try_device_times(next, work.event.get(), times)) return collect_by_state(work);
    record(work, times);
    return true;
  }

 private:
  void record(const Work& work, const Timestamps& times) {
    if (work.returned_ns != 0) {
      clock_.observe(next, times.queued_ns, {work.slot.queued_ns(), work.returned_ns});
    }
    work.slot.set_times(clock_.to_host(times));
  }

  [[gnu::cold]] bool collect_by_state(const Work& work) {
    const auto finished = ocl::has_finished(next, work.event.get());
    if (finished && !*finished) return false;
    if (const auto times =
            finished ? ocl::device_times(next, work.event.get()) : finished.error()) {
      record(work, *times);
    } else {
      recorder::finish_untimed(work.slot, times.error().message);
    }
    return true;
  }

  ocl::EventClock clock_;
};

}  // namespace oclze::ocl_layer
