#include "ze/list_events.hpp"

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "profile/polling.hpp"
#include "ze/native_list.hpp"

namespace oclze::ze {
namespace {

/// What a device was still using when we gave up on it.
struct Leaked {
  ForkSafeMutex mutex;
  std::vector<std::shared_ptr<void>> objects;
};

TimestampEvents events_for(const Dispatch& ze, const ListSetup& setup) {
  TimestampEvents events{ze, setup.context, setup.device, setup.event_scope};
  if (setup.kind == ListKind::immediate && setup.may_be_in_order) {
    // Without it, times are still right.
    events.anchor =
        create_regular_list(ze, setup.context, setup.device, setup.ordinal).value_or(nullptr);
  }
  return events;
}

}  // namespace

ListEvents::ListEvents(const Dispatch& ze, const ListSetup& setup, const DeviceClock& clock)
    : setup_(setup),
      clock_(clock),
      pool_(std::make_shared<Pool<TimestampEvents>>(events_for(ze, setup))) {}

Result<std::shared_ptr<TimedCommand>> ListEvents::new_command(TimedCommand::Kind kind,
                                                              bool needs_host_scope) {
  if (needs_host_scope && !host_scope_pool_) {
    ListSetup scoped = setup_;
    scoped.event_scope = ZE_EVENT_SCOPE_FLAG_HOST;
    host_scope_pool_ =
        std::make_shared<Pool<TimestampEvents>>(events_for(pool_->kind().ze, scoped));
  }
  auto command = new_borrowing_command(kind, nullptr);
  if (setup_.profiling == StreamProfiling::off && kind != TimedCommand::Kind::start_of_span) {
    command->add_setback().untimed_reason = "the list was created without profiling";
  } else if (auto event = (needs_host_scope ? host_scope_pool_ : pool_)->lend()) {
    command->event = *std::move(event);
  } else if (kind != TimedCommand::Kind::start_of_span) {
    command->add_setback().untimed_reason = event.error().message;
  } else {
    return event.error();
  }
  return command;
}

std::shared_ptr<TimedCommand> ListEvents::new_borrowing_command(TimedCommand::Kind kind,
                                                                ze_event_handle_t borrowed) {
  wait_until_idle();  // Without patience, this only frees the events of finished commands.
  auto command = std::make_shared<TimedCommand>();
  command->kind = kind;
  command->appended_ns = host_time_ns();
  command->borrowed = borrowed;
  return command;
}

std::shared_ptr<Submission> ListEvents::prepare_append(
    const std::shared_ptr<const TimedCommand>& command) {
  if (setup_.kind == ListKind::regular) return nullptr;
  // Reading the device's clock is a system call, and the clocks drift apart by under 1 µs in this
  // time.
  constexpr std::uint64_t sample_lifetime_ns = 10'000'000;
  if (!sampled_.sample || !*sampled_.sample ||
      command->appended_ns > sampled_.host_ns + sample_lifetime_ns)
    sampled_ = Submission::now(clock_);
  return std::make_shared<Submission>(
      clock_, std::span(&command, 1),
      Submission::Moment{std::max(command->appended_ns, sampled_.host_ns), sampled_.sample});
}

void ListEvents::appended(const std::shared_ptr<TimedCommand>& command,
                          std::shared_ptr<Submission> run) {
  if (run) return running_.push_back(std::move(run));
  if (auto* stamped = command->stamped_event()) command->packets = clock_.packets_of(stamped);
  commands_.push_back(command);
}

Result<void> ListEvents::select_metrics(const std::vector<std::string>& names,
                                        std::string_view group) {
  wait_until_idle();  // Finished launches let go of the old group.
  metrics_.reset();
  if (names.empty()) return {};
  const Dispatch& ze = pool_->kind().ze;
  auto choice = OCLZE_TRY(choose_metrics(ze, setup_.device, names, group));
  metrics_ = OCLZE_TRY(MetricSession::start(ze, setup_.context, setup_.device, std::move(choice)));
  return {};
}

Result<MetricMeasurement> ListEvents::append_query(std::span<ze_event_handle_t> waits) {
  const Dispatch& ze = pool_->kind().ze;
  MetricMeasurement measurement{.session = metrics_};
  measurement.query = OCLZE_TRY(metrics_->queries().lend());
  measurement.ready = OCLZE_TRY(pool_->lend());
  if (!waits.empty()) {
    OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListAppendWaitOnEvents, setup_.list,
                            static_cast<std::uint32_t>(waits.size()), waits.data()));
  }
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zetCommandListAppendMetricQueryBegin, setup_.list,
                          measurement.query.get()));
  return measurement;
}

void ListEvents::begin_metrics(TimedCommand& command, std::span<ze_event_handle_t> waits) {
  if (!metrics_ || command.stamped_event() == nullptr || command.kind != TimedCommand::Kind::kernel)
    return;
  auto measurement = append_query(waits);
  if (measurement) {
    command.metrics = *std::move(measurement);
  } else {
    command.add_setback().metrics_error = measurement.error().message;
  }
}

void ListEvents::end_metrics(const std::shared_ptr<TimedCommand>& command, bool was_appended) {
  if (!command->metrics) return;
  ze_event_handle_t none = nullptr;  // Old validation layers refuse a null list, even an empty one.
  const auto ended =
      OCLZE_ZE_CALL(pool_->kind().ze, zetCommandListAppendMetricQueryEnd, setup_.list,
                    command->metrics->query.get(), command->metrics->ready.get(), 0, &none);
  if (!was_appended) strand(command);
  if (ended) return;
  command->add_setback().metrics_error = ended.error().message;
  strand(std::make_shared<MetricMeasurement>(*std::exchange(command->metrics, std::nullopt)));
}

Result<void> ListEvents::reset_events_of(const TimedCommand& command) const {
  for (const TimedCommand* each : {&command, command.before_copy.get()}) {
    if (each != nullptr && each->event) OCLZE_TRY(pool_->kind().reset(each->event.get()));
  }
  if (command.copied) *command.copied = {};
  if (const auto& measurement = command.metrics) {
    OCLZE_TRY(pool_->kind().reset(measurement->ready.get()));
    OCLZE_TRY(measurement->session->queries().kind().reset(measurement->query.get()));
  }
  return {};
}

Result<ListEvents::Execution> ListEvents::prepare_execution(bool with_marker) {
  auto& marker = markers_.front();
  if (marker) {
    OCLZE_TRY(pool_->kind().reset(marker->event.get()));
  } else if (with_marker) {
    marker = OCLZE_TRY(EndMarker::create(*pool_, setup_.ordinal));
  }
  for (const auto& command : events_used_ ? commands_ : TimedCommands())
    OCLZE_TRY(reset_events_of(*command));
  return Execution{std::make_shared<Submission>(clock_, commands_, Submission::now(clock_), marker),
                   marker ? marker->list.get() : nullptr};
}

void ListEvents::executed(const Execution& execution) {
  events_used_ = true;
  std::swap(markers_.front(), markers_.back());
  running_.push_back(execution.run);
}

bool ListEvents::wait_until_idle(std::chrono::milliseconds patience) {
  return poll_until(patience, [&] {
    while (!running_.empty() && running_.front()->poll()) running_.pop_front();
    return running_.empty();
  });
}

bool ListEvents::abandon_unfinished(const char* reason) noexcept {
  bool any = false;
  static_cast<void>(guarded([&]() -> Result<void> {
    for (const auto& run : std::exchange(running_, {})) {
      if (run->poll()) continue;
      any = true;
      leak(run->abandon(reason));
      markers_ = {};
    }
    return {};
  }));
  return any;
}

void ListEvents::leak(std::shared_ptr<void> object) {
  auto& leaked = immortal<Leaked>();
  const std::lock_guard lock(leaked.mutex);
  leaked.objects.push_back(std::move(object));
}

void ListEvents::forget_commands() {
  commands_.clear();
  stranded_.clear();
  events_used_ = false;
}

}  // namespace oclze::ze
