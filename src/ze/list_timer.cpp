#include "ze/list_timer.hpp"

#include <algorithm>

#include "base/immortal.hpp"
#include "ze/device.hpp"

namespace oclze::ze {
namespace {

class PendingCommand final : public PendingWork {
 public:
  PendingCommand(std::shared_ptr<Submission> run, std::size_t index)
      : run_(std::move(run)), index_(index) {}

  bool collect(ProfileRecord& record) override {
    auto finished = run_->take(index_);
    if (finished) record = *std::move(finished);
    return finished.has_value();
  }

  void flush() override {}  // Level Zero holds nothing back once it is submitted.

 private:
  std::shared_ptr<Submission> run_;
  std::size_t index_;
};

/// What a device was still using when its list was destroyed.
struct Leaked {
  std::mutex mutex;
  std::vector<std::shared_ptr<void>> objects;
};

}  // namespace

ListTimer::ListTimer(const Dispatch& ze, const ListSetup& setup, const DeviceClock& clock,
                     bool computes)
    : ze_(ze),
      setup_(setup),
      clock_(clock),
      computes_(computes),
      events_(std::make_shared<Pool<TimestampEvents>>(
          TimestampEvents{ze, setup.context, setup.device})) {}

Result<std::unique_ptr<ListTimer>> ListTimer::create(const Dispatch& ze, const ListSetup& setup,
                                                     Owned<ze_command_list_handle_t> owner) {
  const auto computes = OCLZE_TRY(compute_groups(ze, setup.device));
  if (setup.ordinal >= computes.size()) {
    return make_error(ErrorKind::invalid_argument, "the device has no queue group {}",
                      setup.ordinal);
  }
  const DeviceClock* clock = OCLZE_TRY(DeviceClock::of(ze, setup.device));
  std::unique_ptr<ListTimer> timer(new ListTimer(ze, setup, *clock, computes[setup.ordinal]));
  timer->owner_ = std::move(owner);
  return timer;
}

ListTimer::~ListTimer() {
  const auto leak_what_is_running = [&]() -> Result<void> {
    for (const auto& run : running_) {
      if (run->poll()) continue;
      static_cast<void>(owner_.release());
      auto& leaked = immortal<Leaked>();
      const std::lock_guard lock(leaked.mutex);
      leaked.objects.push_back(run->abandon("its list was destroyed before it finished"));
    }
    return {};
  };
  static_cast<void>(guarded(leak_what_is_running));
}

bool ListTimer::retire() {
  while (!running_.empty() && running_.front()->poll()) running_.pop_front();
  return running_.empty();
}

void ListTimer::follow(ProfilerCore* profiler, const TimedCommands& commands,
                       std::shared_ptr<Submission> run) {
  running_.push_back(run);
  for (std::size_t i = 0; profiler != nullptr && i < commands.size(); ++i) {
    const auto& record = commands[i]->record;
    if (record) profiler->add(*record, std::make_unique<PendingCommand>(run, i));
  }
}

Result<MetricProbe> ListTimer::begin_metrics(WaitList& waits) {
  MetricProbe probe{.session = metrics_};
  probe.query = OCLZE_TRY(metrics_->queries().lend());
  probe.ready = OCLZE_TRY(events_->lend());
  if (waits.count > 0) {  // Or the query would measure the wait.
    OCLZE_TRY(
        OCLZE_ZE_CALL(ze_, zeCommandListAppendWaitOnEvents, setup_.list, waits.count, waits.first));
    waits = {};
  }
  OCLZE_TRY(
      OCLZE_ZE_CALL(ze_, zetCommandListAppendMetricQueryBegin, setup_.list, probe.query.get()));
  return probe;
}

void ListTimer::end_metrics(TimedCommand& command) {
  ze_event_handle_t none = nullptr;  // Old validation layers refuse a null list, even an empty one.
  const auto ended =
      OCLZE_ZE_CALL(ze_, zetCommandListAppendMetricQueryEnd, setup_.list,
                    command.metrics->query.get(), command.metrics->ready.get(), 0, &none);
  if (ended) return;
  command.record->metrics_error = ended.error().message;
  stranded_.push_back(std::make_shared<MetricProbe>(*std::exchange(command.metrics, std::nullopt)));
}

Result<std::shared_ptr<const TimedCommand>> ListTimer::append(
    ProfilerCore& profiler, std::optional<ProfileRecord> record, const LaunchEvents& events,
    const Append& append_command, std::shared_ptr<const TimedCommand> since) {
  retire();
  const auto command = std::make_shared<TimedCommand>(TimedCommand{
      .record = std::move(record), .appended_ns = host_time_ns(), .since = std::move(since)});
  if (command->record) command->record->device = clock_.device_name();
  if (auto event = events_->lend()) {
    command->event = *std::move(event);
  } else if (command->record) {
    command->record->untimed_reason = event.error().message;
  } else {
    return event.error();
  }

  WaitList waits(events.wait_for);
  if (metrics_ && command->event && command->record && command->record->shape) {
    auto probe = begin_metrics(waits);
    if (probe) {
      command->metrics = *std::move(probe);
    } else {
      command->record->metrics_error = probe.error().message;
    }
  }

  const TimedCommands alone{command};
  const bool immediate = setup_.kind == ListKind::immediate;
  const auto run = immediate ? std::make_shared<Submission>(clock_, alone) : nullptr;
  const auto appended =
      append_command(command->event ? command->event.get() : events.signal, waits);
  if (command->metrics) end_metrics(*command);
  if (!appended) {
    if (command->metrics) stranded_.push_back(command);
    return appended.error();
  }

  if (immediate) {
    follow(&profiler, alone, run);
  } else {
    commands_.push_back(command);
  }
  // Not a wait for our event: the host may reuse that before the device has reached the wait.
  if (command->event && events.signal != nullptr) {
    const auto forwarded =
        OCLZE_ZE_CALL(ze_, zeCommandListAppendBarrier, setup_.list, events.signal, 0, nullptr);
    if (!forwarded)
      return in_context("the command was appended, but not its signal", forwarded.error());
  }
  return command;
}

bool ListTimer::can_end_span(const TimedCommand& marker) const {
  if (setup_.kind == ListKind::immediate) return marker.event.get_deleter().pool == events_;
  return std::ranges::any_of(commands_,
                             [&](const auto& command) { return command.get() == &marker; });
}

/// Readies a regular list's events for another execution. Gives the list to run first, if it takes
/// one.
Result<std::shared_ptr<Rescue>> ListTimer::free_events() {
  if (!executed_) return nullptr;
  if (!running_.empty() && !running_.back()->poll()) {
    return Rescue::create(*events_, setup_.ordinal, computes_, events_of(commands_));
  }
  // The last run is over, so the earlier ones are too. They have been read.
  retire();
  for (ze_event_handle_t event : events_of(commands_)) OCLZE_TRY(events_->kind().reset(event));
  for (const auto& command : commands_) {
    const auto& probe = command->metrics;
    if (probe) OCLZE_TRY(probe->session->queries().kind().reset(probe->query.get()));
  }
  return nullptr;
}

Result<void> ListTimer::execute(ProfilerCore* profiler, ze_command_queue_handle_t queue,
                                ze_fence_handle_t fence) {
  if (setup_.kind == ListKind::immediate) {
    return make_error(ErrorKind::invalid_argument, "an immediate list is not executed");
  }
  retire();
  const auto rescue = OCLZE_TRY(free_events());
  std::vector<ze_command_list_handle_t> lists{setup_.list};
  if (rescue) {
    lists.insert(lists.begin(), rescue->list());
    running_.back()->read_from(rescue);
  }

  auto run = std::make_shared<Submission>(clock_, commands_, rescue);
  auto executed = OCLZE_ZE_CALL(ze_, zeCommandQueueExecuteCommandLists, queue,
                                static_cast<std::uint32_t>(lists.size()), lists.data(), fence);
  if (!executed) {
    if (rescue) running_.back()->read_from(nullptr);
    return executed;
  }
  executed_ = true;
  follow(profiler, commands_, std::move(run));
  return {};
}

Result<void> ListTimer::reset() {
  if (!retire())
    return make_error(ErrorKind::invalid_argument, "the list's commands are still running");
  OCLZE_TRY(OCLZE_ZE_CALL(ze_, zeCommandListReset, setup_.list));
  commands_.clear();
  stranded_.clear();
  executed_ = false;
  return {};
}

Result<void> ListTimer::select_metrics(const std::vector<std::string>& names,
                                       std::string_view group) {
  retire();
  metrics_.reset();
  if (names.empty()) return {};
  auto choice = OCLZE_TRY(choose_metrics(ze_, setup_.device, names, group));
  metrics_ = OCLZE_TRY(MetricSession::start(ze_, setup_.context, setup_.device, std::move(choice)));
  return {};
}

}  // namespace oclze::ze
