#include "recording/explain/habits.hpp"

#include <algorithm>
#include <cmath>

namespace oclze::recording {
namespace {

using trace::Activity;

/// Most of a shorter launch is the cost of starting it, which more work-groups would not cut.
constexpr std::uint64_t shortest_narrow_launch_ns = 20'000;

std::uint64_t time_between(std::uint64_t start_ns, std::uint64_t end_ns) {
  return end_ns - std::min(start_ns, end_ns);
}

std::uint64_t duration_of(const trace::Command& command) {
  return command.state == trace::State::timed ? command.times.end_ns - command.times.start_ns : 0;
}

/// Gives 0 unless the launch has work-groups for at most half of its device's cores.
std::uint64_t groups_if_narrow(const trace::Site& site) {
  if (!site.shape) return 0;
  const auto items = [](const Range& size) {
    return static_cast<double>(size[0]) * static_cast<double>(size[1]) *
           static_cast<double>(size[2]);
  };
  // A driver that chooses the size makes no groups that are narrower than a hardware thread.
  const double group_size = site.shape->local ? items(*site.shape->local) : 32;
  const double groups = std::ceil(items(site.shape->global) / std::max(group_size, 1.0));
  return 2 * groups <= site.cores ? static_cast<std::uint64_t>(groups) : 0;
}

}  // namespace

HabitWatcher::Thread& HabitWatcher::thread_of(std::uint32_t id) {
  if (last_thread_.second == nullptr || last_thread_.first != id)
    last_thread_ = {id, &threads_[id]};
  return *last_thread_.second;
}

trace::CommandSink HabitWatcher::sink_for(const trace::Site& site) {
  if (site.tile || !runs_on_queue(site.activity)) return {};
  if (site.activity == Activity::transfer) habits_.transfer_calls.insert(site.name);
  if (site.activity != Activity::kernel) {
    return [this, activity = site.activity](const trace::Command& command) {
      add_command(command, activity);
    };
  }
  Habits::Kernel* kernel = &habits_.kernels[catalogue_.variant_of(site).get()];
  kernel->spill_bytes = std::max(kernel->spill_bytes, site.spill_bytes);
  Form* form = &forms_[site.name][site.input ? site.input->hash : 0];
  return [this, kernel, form, groups = groups_if_narrow(site),
          cores = std::uint64_t{site.cores}](const trace::Command& command) {
    add_command(command, Activity::kernel);
    form->last_launch_ns = std::max(form->last_launch_ns, command.times.queued_ns);
    if (!form->first_wait_ns && command.state == trace::State::timed)
      form->first_wait_ns = time_between(command.times.queued_ns, command.times.start_ns);
    const std::uint64_t ns = duration_of(command);
    if (groups == 0 || ns < shortest_narrow_launch_ns) return;
    kernel->narrow_launches.add(ns - ns / cores * groups);
    kernel->narrow_groups = std::max(kernel->narrow_groups, groups);
    kernel->cores = cores;
  };
}

void HabitWatcher::add_command(const trace::Command& command, Activity activity) {
  if (command.only_counted > 0) return;
  Thread& thread = thread_of(command.thread);
  const bool is_timed = command.state == trace::State::timed;
  const auto wait_ns = std::exchange(thread.lone_wait_ns, std::nullopt);
  if (wait_ns && activity == Activity::kernel) {
    habits_.lone_waits.add(*wait_ns);
    habits_.idle_at_lone_waits_ns += is_timed && thread.last_end_ns != 0
                                         ? time_between(thread.last_end_ns, command.times.start_ns)
                                         : *wait_ns;
  }
  thread.is_in_first_use =
      activity == Activity::kernel && std::exchange(thread.has_reused_size, false);
  if (thread.is_in_first_use) habits_.first_uses_ns += duration_of(command);

  thread.small_transfer.reset();
  const bool has_size = activity == Activity::transfer && command.bytes;
  if (has_size && command.bytes <= Habits::largest_small_transfer) {
    habits_.small_transfers.add(duration_of(command));
    thread.small_transfer = is_timed ? command.times : Timestamps();
  } else {
    habits_.large_transfers += has_size ? 1 : 0;
    thread.other_work_end_ns = is_timed ? std::optional(command.times.end_ns) : std::nullopt;
  }
  ++thread.commands_since_wait;
  thread.last_was_launch = activity == Activity::kernel;
  thread.last_end_ns = is_timed ? command.times.end_ns : 0;
}

void HabitWatcher::add_call(Thread& thread, const trace::Call& call) {
  if (call.kind == trace::CallKind::memory) habits_.memory_calls_ns += call.driver_ns;
  if (call.kind == trace::CallKind::wait) {
    if (std::exchange(thread.commands_since_wait, 0) == 1 && thread.last_was_launch)
      thread.lone_wait_ns = call.driver_ns;
  }
  const bool is_enqueue =
      call.name.starts_with("clEnqueue") || call.name.starts_with("zeCommandListAppend");
  if (std::exchange(thread.is_in_first_use, false) && is_enqueue)
    habits_.first_uses_ns += call.driver_ns;
  if (!is_enqueue && call.kind != trace::CallKind::wait) return;

  // A small transfer costs its call and the wait after that, but not a wait for other work.
  if (thread.small_transfer && thread.other_work_end_ns) {
    const std::uint64_t start_ns = std::max(call.start_ns, *thread.other_work_end_ns);
    const std::uint64_t end_ns = call.start_ns + call.driver_ns;
    const std::uint64_t counted_ns =
        time_between(std::max(start_ns, thread.small_transfer->start_ns),
                     std::min(end_ns, thread.small_transfer->end_ns));
    habits_.small_transfers.ns += time_between(start_ns, end_ns) - counted_ns;
  }
  if (is_enqueue) return;
  thread.small_transfer.reset();
  thread.other_work_end_ns = thread.other_work_end_ns.value_or(0);
}

void HabitWatcher::add_allocation(Thread& thread, const trace::Allocation& allocation) {
  constexpr std::size_t most_sizes = 100'000;
  if (allocation.call.empty()) {
    if (releases_by_size_.size() == most_sizes) releases_by_size_.clear();
    ++releases_by_size_[allocation.bytes];
    return;
  }
  ++habits_.allocations;
  const auto released = releases_by_size_.find(allocation.bytes);
  if (released == releases_by_size_.end()) return;
  ++habits_.repeated_allocations;
  thread.has_reused_size = true;
  if (--released->second == 0) releases_by_size_.erase(released);
}

void HabitWatcher::add_build(const trace::Built& built) {
  Build build{built.start_ns, time_between(built.start_ns, built.end_ns)};
  const auto [first, is_new] = builds_[built.input].try_emplace(built.devices, build);
  if (is_new) return;
  if (build.start_ns < first->second.start_ns) std::swap(build, first->second);
  habits_.repeated_builds[built.input].add(build.ns);
}

void HabitWatcher::on_event(std::uint32_t thread, const trace::Event& event) {
  if (const auto* call = std::get_if<trace::Call>(&event)) add_call(thread_of(thread), *call);
  if (const auto* allocation = std::get_if<trace::Allocation>(&event))
    add_allocation(thread_of(thread), *allocation);
  if (const auto* built = std::get_if<trace::Built>(&event)) add_build(*built);
}

void HabitWatcher::count_replacing_builds() {
  for (const auto& [name, by_input] : forms_) {
    std::map<std::uint64_t, std::pair<std::uint64_t, std::uint64_t>> forms_by_start;
    for (const auto& [input, form] : by_input) {
      const auto built = builds_.find(input);
      if (built == builds_.end()) continue;
      const Build& build = built->second.begin()->second;
      forms_by_start[build.start_ns] = {build.ns + form.first_wait_ns.value_or(0),
                                        form.last_launch_ns};
    }
    std::uint64_t old_form_used_until_ns = UINT64_MAX;
    for (const auto& [start_ns, form] : forms_by_start) {
      if (old_form_used_until_ns <= start_ns) habits_.replacing_builds[name].add(form.first);
      old_form_used_until_ns = form.second;
    }
  }
}

void HabitWatcher::end_process() {
  count_replacing_builds();
  threads_.clear();
  last_thread_ = {};
  builds_.clear();
  forms_.clear();
  releases_by_size_.clear();
}

}  // namespace oclze::recording
