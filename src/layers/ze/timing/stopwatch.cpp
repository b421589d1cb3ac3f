#include "layers/ze/timing/stopwatch.hpp"

#include "layers/ze/timing/hooks.hpp"
#include "ze/native_list.hpp"

namespace oclze::ze_tracer::timing {

Result<std::shared_ptr<Stopwatch::Barriers>> Stopwatch::create(ze::ListEvents& events) {
  const ze::ListSetup& setup = events.setup();
  auto barriers = std::make_shared<Barriers>();
  for (auto& list : barriers->lists) {
    auto command = OCLZE_TRY(events.new_command(ze::TimedCommand::Kind::start_of_span));
    list = OCLZE_TRY(ze::create_regular_list(api(), setup.context, setup.device, setup.ordinal));
    OCLZE_TRY(OCLZE_ZE_CALL(api(), zeCommandListAppendBarrier, list.get(), command->event.get(), 0,
                            nullptr));
    OCLZE_TRY(OCLZE_ZE_CALL(api(), zeCommandListClose, list.get()));
    command->kind = ze::TimedCommand::Kind::other;
    command->since = barriers->span;
    barriers->span = std::move(command);
  }
  return barriers;
}

Result<Stopwatch::Lap> Stopwatch::prepare(ze::ListEvents& events) {
  if (last_ && !last_->poll())
    return make_error(ErrorKind::invalid_argument, "the list is still running");
  std::swap(turns_.front(), turns_.back());
  auto& barriers = turns_.front();
  if (barriers) {
    OCLZE_TRY(events.pool().kind().reset(barriers->span->event.get()));
    OCLZE_TRY(events.pool().kind().reset(barriers->span->since->event.get()));
  } else {
    barriers = OCLZE_TRY(create(events));
  }
  last_ = std::make_shared<ze::Submission>(events.clock(), std::span(&barriers->span, 1),
                                           ze::Submission::now(events.clock()));
  return Lap{barriers->lists[0].get(), barriers->lists[1].get(), last_};
}

void Stopwatch::abandon_unfinished() {
  const auto run = std::exchange(last_, nullptr);
  if (!run || run->poll()) return;
  run->abandon("its list was destroyed before it finished");
  ze::ListEvents::leak(std::exchange(turns_.front(), nullptr));
}

}  // namespace oclze::ze_tracer::timing
