#pragma once

#include "layers/common/recorder.hpp"
#include "layers/ocl/layer.hpp"
#include "ocl/device.hpp"
#include "ocl/event_clock.hpp"
#include "ocl/event_times.hpp"
#include "ocl/owned.hpp"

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

  EventReader(cl_device_id device, const ocl::DeviceTraits& traits)
      : clock_(device, traits.platform), is_intel_gpu_(traits.identity.intel_gpu()) {}

  /// Some of Intel's GPUs answer only once all that was submitted has run.
  bool asking_may_stall() const { return is_intel_gpu_; }

  /// False if the command is still running.
  bool collect(const Work& work) {
    Timestamps times;
    if (is_intel_gpu_ || !ocl::try_device_times(next, work.event.get(), times))
      return collect_by_state(work);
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

  [[gnu::noinline]] bool collect_by_state(const Work& work) {
    const auto times = ocl::times_if_over(next, work.event.get());
    if (!times) return false;
    if (*times) {
      record(work, **times);
    } else {
      recorder::finish_untimed(work.slot, times->error().message);
    }
    return true;
  }

  ocl::EventClock clock_;
  bool is_intel_gpu_;
};

}  // namespace oclze::ocl_layer
