#pragma once

#include "profile/backlog_of.hpp"
#include "profile/sampler.hpp"
#include "ze/submission.hpp"

namespace oclze::ze {

/// So many commands gather before they are polled without a wait.
inline constexpr std::size_t commands_between_polls = 64;

/// Reads the times of one list's commands into a sink: the recording, or a linked profiler. This is
/// a Reader of BacklogOf.
template <class Sink>
class RunReader {
 public:
  struct Work {
    typename Sink::Slot slot;
    std::shared_ptr<Submission> run;
    std::size_t index = 0;
    /// The ticket of the command's Draw.
    std::uint32_t ticket = 0;
    /// The command counts as running until all of its run is over.
    bool stands_for_run = false;
  };

  explicit RunReader(Sink sink) : sink_(std::move(sink)) {}

  Progress read(Work& work) {
    if (work.stands_for_run && !work.run->poll()) return Progress::running;
    auto outcome = work.run->take(work.index);
    if (!outcome) return Progress::running;
    const std::optional<Timestamps> times = outcome->times;
    if (times && work.ticket != 0) Sampler::learn(work.ticket, times->end_ns - times->start_ns);
    sink_.finish(work.slot, *std::move(outcome));
    return times ? Progress::finished : Progress::failed;
  }

  void pass(Work& work) { sink_.pass(work.slot); }
  /// Level Zero holds nothing back once it is submitted, and `read` never blocks.
  static Question question(const Work& /*work*/) {
    return [](bool /*flushes*/) { return Progress::running; };
  }
  void end_batch() noexcept { sink_.end_batch(); }

 private:
  Sink sink_;
};

}  // namespace oclze::ze
