#pragma once

#include "layers/common/recorder.hpp"
#include "layers/ocl/timing/hooks.hpp"
#include "ocl/device.hpp"
#include "ocl/event_clock.hpp"
#include "ocl/event_times.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl_layer::timing {

/// Reads the times of one queue's commands into the recording.
class EventReader {
 public:
  static constexpr std::size_t batch = ocl::commands_between_polls;

  struct Work {
    trace::Slot slot;
    ocl::Owned<cl_event> event;
    /// The host's clock around the enqueue call, or zeros if it was not read.
    Bracket call;
  };

  EventReader(cl_device_id device, const ocl::DeviceTraits& traits)
      : clock_(device, traits.platform), is_intel_gpu_(traits.identity.intel_gpu()) {}

  /// Records the command's times, or why it has none. Returns false while it is still running.
  bool collect(const Work& work) {
    const auto outcome = ocl::read_event(driver, work.event.get(), is_intel_gpu_);
    if (outcome) record(work, *outcome);
    return outcome.has_value();
  }

  void record(const Work& work, const Result<Timestamps>& outcome) {
    if (!outcome) return recorder::finish_untimed(work.slot, outcome.error().message);
    const Timestamps& times = *outcome;
    if (work.call.after_ns != 0) clock_.observe(driver, times.queued_ns, work.call);
    work.slot.set_times(clock_.to_host(times));
  }

 private:
  ocl::EventClock clock_;
  bool is_intel_gpu_;
};

}  // namespace oclze::ocl_layer::timing
