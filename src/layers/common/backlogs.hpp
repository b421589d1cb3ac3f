#pragma once

#include "layers/common/recorder.hpp"
#include "profile/backlog_of.hpp"
#include "profile/backlog_set.hpp"
#include "profile/outcome.hpp"

namespace oclze::recorder {

/// The backlogs of all queues and lists. They are swept when the process exits normally.
const std::shared_ptr<BacklogSet>& backlogs();

template <class Reader>
std::shared_ptr<BacklogOf<Reader>> new_backlog(Backlog::Rules rules, Reader reader) {
  rules.batch = Sampler::batch_under(hot::sample, rules.batch);
  return std::make_shared<BacklogOf<Reader>>(backlogs(), rules, std::move(reader));
}

/// The sink of the layers' backlogs. It fills in each command's record.
class RecordingSink {
 public:
  using Slot = trace::Slot;

  [[gnu::always_inline]] void finish(Slot& slot, const Outcome& outcome) {
    outcome.times ? slot.set_times(*outcome.times)
                  : finish_untimed(slot, outcome.details->untimed_reason);
    slot.end(chunks_);
  }
  void pass(Slot& slot) {
    slot.set_state(trace::State::untimed);
    slot.end(chunks_);
  }
  void end_batch() noexcept { chunks_.flush(); }

 private:
  Returns<trace::Chunk> chunks_;
};

}  // namespace oclze::recorder
