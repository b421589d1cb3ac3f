#pragma once

#include "ocl/device.hpp"
#include "ocl/event_clock.hpp"
#include "ocl/event_times.hpp"
#include "ocl/owned.hpp"
#include "profile/outcome.hpp"
#include "profile/sampler.hpp"

namespace oclze::ocl {

inline Backlog::Rules rules_for(const DeviceTraits& device, bool in_order) {
  return {commands_between_polls, in_order ? 0 : SIZE_MAX, device.identity.intel_gpu()};
}

/// Reads the times of one queue's commands into a sink: the recording, or a linked profiler. This
/// is a Reader of BacklogOf.
template <class Sink>
class EventReader {
 public:
  struct Work {
    typename Sink::Slot slot;
    Owned<cl_event> event;
    /// The host's clock around the enqueue call, or zeros if it was not read.
    Bracket call;
    /// The ticket of the command's Draw.
    std::uint32_t ticket = 0;
  };

  EventReader(const Dispatch& cl, cl_device_id device, const DeviceTraits& traits, Sink sink)
      : cl_(cl),
        clock_(device, traits.platform),
        is_intel_gpu_(traits.identity.intel_gpu()),
        sink_(std::move(sink)) {}

  [[gnu::always_inline]] Progress read(Work& work) {
    Timestamps times;
    if (!read_at_once(cl_, work.event.get(), is_intel_gpu_, times)) return read_with_care(work);
    return finish(work, times);
  }

  void pass(Work& work) { sink_.pass(work.slot); }
  Question question(const Work& work) const { return question_about(cl_, work.event.get()); }
  void end_batch() noexcept { sink_.end_batch(); }

 private:
  [[gnu::noinline]] Progress read_with_care(Work& work) {
    const auto answer = read_after_state(cl_, work.event.get());
    if (!answer) return Progress::running;
    if (*answer) return finish(work, **answer);
    sink_.finish(work.slot, Outcome::untimed(answer->error().message));
    return Progress::failed;
  }

  [[gnu::always_inline]] Progress finish(Work& work, const Timestamps& times) {
    if (work.call.after_ns != 0) clock_.observe(cl_, times.queued_ns, work.call);
    if (work.ticket != 0) oclze::Sampler::learn(work.ticket, times.end_ns - times.start_ns);
    sink_.finish(work.slot, Outcome{clock_.to_host(times)});
    return Progress::finished;
  }

  const Dispatch& cl_;
  EventClock clock_;
  bool is_intel_gpu_;
  Sink sink_;
};

}  // namespace oclze::ocl
