#include "recording/explain/memory.hpp"

#include <tuple>

namespace oclze::recording {
namespace {

/// Keeps the highest level of each step of time.
class Course {
 public:
  explicit Course(std::uint64_t elapsed_ns) : step_ns_(elapsed_ns / 500 + 1) {}

  void change(MemoryLevel level) {
    const std::uint64_t step_start_ns = level.at_ns / step_ns_ * step_ns_;
    if (levels_.empty() || levels_.back().at_ns < step_start_ns) {
      settle_before(step_start_ns);
      levels_.push_back({step_start_ns, latest_bytes_});
    }
    latest_bytes_ = level.bytes;
    levels_.back().bytes = std::max(levels_.back().bytes, level.bytes);
  }

  std::vector<MemoryLevel> finish(std::uint64_t elapsed_ns) && {
    settle_before(elapsed_ns);
    const auto are_equal = [](MemoryLevel a, MemoryLevel b) { return a.bytes == b.bytes; };
    levels_.erase(std::unique(levels_.begin(), levels_.end(), are_equal), levels_.end());
    return std::move(levels_);
  }

 private:
  /// The steps without a change have the level that the last change left.
  void settle_before(std::uint64_t time_ns) {
    if (!levels_.empty() && levels_.back().at_ns + step_ns_ < time_ns)
      levels_.push_back({levels_.back().at_ns + step_ns_, latest_bytes_});
  }

  std::uint64_t step_ns_;
  std::uint64_t latest_bytes_ = 0;
  std::vector<MemoryLevel> levels_;
};

}  // namespace

void MemoryTracker::begin_process(const trace::Process& process) {
  process_ = &process;
  origin_ = origins_.at(process.host);
  alive_ns_ = std::max(process.started_ns, process.exited_ns);
  is_whole_ = is_whole_ && process.version > 1;
}

void MemoryTracker::on_event(std::uint32_t /*thread*/, const trace::Event& event) {
  if (const auto* object = std::get_if<trace::Allocation>(&event)) {
    alive_ns_ = std::max(alive_ns_, object->at_ns);
    if (object->on_device && !object->call.empty()) ++allocations_;
    changes_.add({origin_.until(object->at_ns), object->id, object->bytes, processes_,
                  calls_.id_of(object->call),
                  object->call.empty() ? Change::Kind::released : Change::Kind::made,
                  object->on_device});
  } else if (const auto* call = std::get_if<trace::Call>(&event)) {
    alive_ns_ = std::max(alive_ns_, call->start_ns + call->driver_ns);
  } else if (const auto* sums = std::get_if<trace::CallSums>(&event)) {
    alive_ns_ = std::max(alive_ns_, sums->end_ns);
  } else if (const auto* omission = std::get_if<trace::Omission>(&event)) {
    is_whole_ = is_whole_ && omission->kind != trace::Omission::Kind::events;
  }
}

void MemoryTracker::end_process() {
  if (process_->ending.kind != trace::Ending::Kind::running) {
    changes_.add({.at_ns = origin_.until(alive_ns_),
                  .process = processes_,
                  .kind = Change::Kind::process_ended});
  }
  ++processes_;
}

MemoryTracker::LiveObjects MemoryTracker::follow(const ChangeSink& on_change) {
  LiveObjects live(processes_);
  std::vector<std::uint64_t> bytes_of_process(processes_);
  std::move(changes_).drain([&](const Change& change) {
    std::uint64_t bytes = bytes_of_process[change.process];
    if (change.kind == Change::Kind::made) {
      live[change.process][change.id] = change;
      bytes += change.on_device ? change.bytes : 0;
    } else if (change.kind == Change::Kind::released) {
      const auto gone = live[change.process].extract(change.id);
      bytes -= gone && gone.mapped().on_device ? gone.mapped().bytes : 0;
    } else {
      bytes = 0;
    }
    if (std::exchange(bytes_of_process[change.process], bytes) != bytes)
      on_change(change.process, {change.at_ns, bytes});
  });
  return live;
}

std::vector<Unreleased> MemoryTracker::grouped(const LiveObjects& live) const {
  std::map<std::tuple<std::uint32_t, std::uint64_t, bool>, Unreleased> groups;
  for (const auto& objects : live) {
    for (const auto& [id, made] : objects) {
      Unreleased& group = groups[{made.call, made.bytes, made.on_device}];
      if (group.count == 0) group = {calls_[made.call], made.bytes, made.on_device, 0, made.at_ns};
      ++group.count;
      group.first_ns = std::min(group.first_ns, made.at_ns);
    }
  }
  std::vector<Unreleased> list;
  list.reserve(groups.size());
  for (auto& [key, group] : groups) list.push_back(std::move(group));
  std::ranges::stable_sort(list, std::greater(),
                           [](const Unreleased& group) { return group.count * group.bytes_each; });
  return list;
}

void MemoryTracker::replay(const ChangeSink& on_change) && {
  if (is_whole_) follow(on_change);
}

std::optional<MemoryUse> MemoryTracker::finish(std::uint64_t elapsed_ns) && {
  if (!is_whole_) return std::nullopt;
  MemoryUse use{.allocations = allocations_};
  Course course(elapsed_ns);
  std::vector<std::uint64_t> bytes_of_process(processes_);
  std::uint64_t all_bytes = 0;
  use.unreleased = grouped(follow([&](std::size_t process, MemoryLevel level) {
    all_bytes += level.bytes - std::exchange(bytes_of_process[process], level.bytes);
    if (all_bytes > use.peak_bytes)
      std::tie(use.peak_bytes, use.peak_at_ns) = std::tie(all_bytes, level.at_ns);
    course.change({level.at_ns, all_bytes});
  }));
  use.course = std::move(course).finish(elapsed_ns);
  for (const Unreleased& group : use.unreleased)
    use.live_bytes += group.on_device ? group.count * group.bytes_each : 0;
  return use;
}

}  // namespace oclze::recording
