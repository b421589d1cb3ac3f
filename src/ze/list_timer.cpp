#include "ze/list_timer.hpp"

#include <algorithm>

#include "profile/clock.hpp"
#include "ze/device.hpp"
#include "ze/run_reader.hpp"

namespace oclze::ze {
namespace {

TimedCommand::Kind kind_of(const CountedSite* counted) {
  using Kind = TimedCommand::Kind;
  if (counted == nullptr) return Kind::start_of_span;
  const Site& site = *counted->site.object();
  if (site.shape) return Kind::kernel;
  return site.bytes ? Kind::transfer : Kind::other;
}

}  // namespace

void follow(Shard& shard, const void* source, CountedSite& site, std::shared_ptr<Submission> run,
            std::size_t index, Draw draw) {
  using Reader = RunReader<FindingsSink>;
  auto& backlog =
      shard.backlog<Reader>(Key(3).add_address(source), {commands_between_polls, SIZE_MAX},
                            [](FindingsSink sink) { return Reader(std::move(sink)); });
  const std::uint64_t tick_ns = host_tick_ns();
  // The last command stands for the whole run, so that after a sync the list is idle.
  const bool is_last = index + 1 == run->size();
  shard.follow(backlog,
               {shard.count(site, draw, tick_ns), std::move(run), index, draw.ticket, is_last},
               tick_ns);
}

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
  if (owner_) barrier_order::remove(owner_.get());
  if (events_.abandon_unfinished()) static_cast<void>(owner_.release());
}

Result<std::shared_ptr<const TimedCommand>> ListTimer::append(
    Shard& shard, CountedSite* site, const LaunchEvents& events, const Append& append_command,
    Draw draw, std::shared_ptr<const TimedCommand> since) {
  auto command = OCLZE_TRY(events_.new_command(kind_of(site)));
  command->since = std::move(since);
  command->replaces_an_event = events.signal != nullptr;

  WaitList waits(events.wait_for);
  events_.begin_metrics(*command, {waits.first, waits.count});
  if (command->metrics) waits = {};

  auto run = events_.prepare_append(command);
  const auto appended =
      append_command(command->event ? command->event.get() : events.signal, waits);
  events_.end_metrics(command, appended.ok());
  if (!appended) return appended.error();

  if (!run) sites_.push_back(site != nullptr ? site->site.object() : nullptr);
  events_.appended(command, run);
  if (run && site != nullptr) follow(shard, this, *site, std::move(run), 0, draw);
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
  OCLZE_TRY(require(queue, "queue"));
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
  if (profiler == nullptr) return {};
  const ProfilerCore::Lease shard(*profiler);
  for (std::size_t i = 0; i < sites_.size(); ++i) {
    if (sites_[i]) follow(*shard, this, shard->site(*sites_[i]), execution.run, i);
  }
  return {};
}

Result<void> ListTimer::finish() {
  if (setup().kind == ListKind::regular) {
    return make_error(ErrorKind::invalid_argument,
                      "a regular list is waited for through the queue that executes it");
  }
  // zeCommandListHostSynchronize is newer than some drivers.
  EventLease event = OCLZE_TRY(events_.pool().lend());
  OCLZE_TRY(OCLZE_ZE_CALL(ze_, zeCommandListAppendBarrier, setup().list, event.get(), 0, nullptr));
  auto waited = OCLZE_ZE_CALL(ze_, zeEventHostSynchronize, event.get(), UINT64_MAX);
  if (!waited) events_.strand(std::make_shared<EventLease>(std::move(event)));
  return waited;
}

Result<void> ListTimer::reset() {
  if (!events_.wait_until_idle()) {
    return make_error(ErrorKind::invalid_argument, "the list's commands are still running");
  }
  OCLZE_TRY(OCLZE_ZE_CALL(ze_, zeCommandListReset, setup().list));
  events_.forget_commands();
  sites_.clear();
  return {};
}

}  // namespace oclze::ze
