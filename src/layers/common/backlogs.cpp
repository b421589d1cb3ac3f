#include "layers/common/backlogs.hpp"

#include <cstdlib>

#include "base/immortal.hpp"

namespace oclze::recorder {
namespace {

void sweep_at_exit() {
  // The process is ending normally, so no unwatched launch needs to stay in flight.
  for (const auto& backlog : backlogs()->all()) backlog->end_unwatched();
  backlogs()->sweep({patience_for_an_answer});
}

/// This is first called after a command, so that the handler runs before those of its driver.
void register_exit_handler() {
  static const std::uint64_t registering_generation = generation();
  [[maybe_unused]] static const int registered = std::atexit([] {
    // A forked child inherits this handler, and locks that other threads held at that moment.
    if (generation() == registering_generation && !Busy::is_on()) shielded(sweep_at_exit);
  });
}

struct AllBacklogs {
  std::shared_ptr<BacklogSet> set = std::make_shared<BacklogSet>(register_exit_handler);
};

}  // namespace

const std::shared_ptr<BacklogSet>& backlogs() { return immortal<AllBacklogs>().set; }

}  // namespace oclze::recorder
