#include "ze/list_timer.hpp"

#include <algorithm>

#include "ze/device.hpp"

namespace oclze::ze {
namespace {

class PendingCommand final : public PendingWork {
 public:
  PendingCommand(std::shared_ptr<Submission> run, std::size_t index)
      : run_(std::move(run)), index_(index) {}

  bool collect(ProfileRecord& record) override {
    // The last one stands for the whole run, so that after a sync the list is idle.
    if (index_ + 1 == run_->size() && !run_->poll()) return false;
    auto finished = run_->take(index_);
    if (!finished) return false;
    record = *std::move(finished);
    return true;
  }

  void flush() override {}  // Level Zero holds nothing back once it is submitted.

 private:
  std::shared_ptr<Submission> run_;
  std::size_t index_;
};

void follow(ProfilerCore& profiler, const TimedCommands& commands,
            const std::shared_ptr<Submission>& run, Draw draw = {}) {
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const auto& record = commands[i]->record;
    draw.program = commands[i]->program;
    if (record)
      profiler.add(ProfileRecord(*record), std::make_unique<PendingCommand>(run, i), draw);
  }
}

}  // namespace

Result<std::unique_ptr<ListTimer>> ListTimer::create(const Dispatch& ze, const ListSetup& setup,
                                                     Owned<ze_command_list_handle_t> owner) {
  const auto groups = OCLZE_TRY(compute_groups(ze, setup.device));
  if (setup.ordinal >= groups.size()) {
    return make_error(ErrorKind::invalid_argument, "the device has no queue group {}",
                      setup.ordinal);
  }
  const DeviceClock* clock = OCLZE_TRY(DeviceClock::of(ze, setup.device));
  std::unique_ptr<ListTimer> timer(new ListTimer(ze, setup, *clock));
  timer->owner_ = std::move(owner);
  return timer;
}

ListTimer::~ListTimer() {
  if (events_.abandon_unfinished()) static_cast<void>(owner_.release());
}

Result<MetricMeasurement> ListTimer::begin_metrics(WaitList& waits) {
  MetricMeasurement measurement{.session = metrics_};
  measurement.query = OCLZE_TRY(metrics_->queries().lend());
  measurement.ready = OCLZE_TRY(events_.pool().lend());
  if (waits.count > 0) {  // Or the query would measure the wait.
    OCLZE_TRY(OCLZE_ZE_CALL(ze_, zeCommandListAppendWaitOnEvents, setup().list, waits.count,
                            waits.first));
    waits = {};
  }
  OCLZE_TRY(OCLZE_ZE_CALL(ze_, zetCommandListAppendMetricQueryBegin, setup().list,
                          measurement.query.get()));
  return measurement;
}

void ListTimer::end_metrics(TimedCommand& command) {
  ze_event_handle_t none = nullptr;  // Old validation layers refuse a null list, even an empty one.
  const auto ended =
      OCLZE_ZE_CALL(ze_, zetCommandListAppendMetricQueryEnd, setup().list,
                    command.metrics->query.get(), command.metrics->ready.get(), 0, &none);
  if (ended) return;
  command.record->metrics_error = ended.error().message;
  stranded_.push_back(
      std::make_shared<MetricMeasurement>(*std::exchange(command.metrics, std::nullopt)));
}

Result<std::shared_ptr<const TimedCommand>> ListTimer::append(
    ProfilerCore& profiler, std::optional<ProfileRecord> record, const LaunchEvents& events,
    const Append& append_command, Draw draw, std::shared_ptr<const TimedCommand> since) {
  const bool is_kernel = record && record->shape;
  auto command = OCLZE_TRY(events_.new_command(std::move(record), is_kernel));
  command->since = std::move(since);
  command->program = draw.program;
  command->replaces_an_event = events.signal != nullptr;

  WaitList waits(events.wait_for);
  if (metrics_ && command->event && is_kernel) {
    auto measurement = begin_metrics(waits);
    if (measurement) {
      command->metrics = *std::move(measurement);
    } else {
      command->record->metrics_error = measurement.error().message;
    }
  }

  const auto run = events_.prepare_append(command);
  const auto appended =
      append_command(command->event ? command->event.get() : events.signal, waits);
  if (command->metrics) end_metrics(*command);
  if (!appended) {
    if (command->metrics) stranded_.push_back(command);
    return appended.error();
  }

  events_.appended(command, run);
  if (run) follow(profiler, {command}, run, draw);
  // Not a wait for our event: the host may reuse that before the device has reached the wait.
  if (command->event && events.signal != nullptr) {
    const auto forwarded =
        OCLZE_ZE_CALL(ze_, zeCommandListAppendBarrier, setup().list, events.signal, 0, nullptr);
    if (!forwarded)
      return in_context("the command was appended, but not its signal", forwarded.error());
  }
  return command;
}

bool ListTimer::can_end_span(const TimedCommand& marker) const {
  if (setup().kind == ListKind::immediate)
    return marker.event.get_deleter().pool.get() == &events_.pool();
  return std::ranges::any_of(events_.commands(),
                             [&](const auto& command) { return command.get() == &marker; });
}

Result<void> ListTimer::execute(ProfilerCore* profiler, ze_command_queue_handle_t queue,
                                ze_fence_handle_t fence, std::chrono::milliseconds patience) {
  if (setup().kind == ListKind::immediate) {
    return make_error(ErrorKind::invalid_argument, "an immediate list is not executed");
  }
  // Level Zero forbids submitting a list that is running: the driver may rewrite it.
  if (!events_.wait_until_idle(patience)) {
    return make_error(ErrorKind::timeout, "the list's last execution did not finish in {} ms",
                      patience.count());
  }
  const auto execution = OCLZE_TRY(events_.prepare_execution());
  std::array lists{setup().list, execution.marker};
  ze_result_t status = ze_.zeCommandQueueExecuteCommandLists(queue, 2, lists.data(), fence);
  if (status == ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE) {
    // Intel's older drivers take a list with cooperative kernels only beside others of its kind.
    OCLZE_TRY(
        OCLZE_ZE_CALL(ze_, zeCommandQueueExecuteCommandLists, queue, 1, lists.data(), nullptr));
    status = ze_.zeCommandQueueExecuteCommandLists(queue, 1, &lists[1], fence);
    if (status != ZE_RESULT_SUCCESS) events_.executed(execution);  // Its events are in use.
  }
  OCLZE_TRY(check("zeCommandQueueExecuteCommandLists", status));
  events_.executed(execution);
  if (profiler != nullptr) follow(*profiler, events_.commands(), execution.run);
  return {};
}

Result<void> ListTimer::reset() {
  if (!events_.wait_until_idle()) {
    return make_error(ErrorKind::invalid_argument, "the list's commands are still running");
  }
  OCLZE_TRY(OCLZE_ZE_CALL(ze_, zeCommandListReset, setup().list));
  events_.forget_commands();
  stranded_.clear();
  return {};
}

Result<void> ListTimer::select_metrics(const std::vector<std::string>& names,
                                       std::string_view group) {
  events_.wait_until_idle();  // Finished launches let go of the old group.
  metrics_.reset();
  if (names.empty()) return {};
  auto choice = OCLZE_TRY(choose_metrics(ze_, setup().device, names, group));
  metrics_ =
      OCLZE_TRY(MetricSession::start(ze_, setup().context, setup().device, std::move(choice)));
  return {};
}

}  // namespace oclze::ze
