#include "profile/backlog_set.hpp"

#include <algorithm>

namespace oclze {

void BacklogSet::add(std::shared_ptr<Backlog> backlog) {
  if (on_arrival_) on_arrival_();
  std::unique_lock lock(mutex_);
  backlogs_.push_back(std::move(backlog));
  if (backlogs_.size() < sweep_at_size_) return;
  // Queues that are released without a wait are read only here.
  sweep_at_size_ = 2 * backlogs_.size();
  lock.unlock();
  for (const auto& each : all()) each->sweep({}, false);
  drop_idle();
}

std::vector<std::shared_ptr<Backlog>> BacklogSet::all() {
  const std::lock_guard lock(mutex_);
  return backlogs_;
}

void BacklogSet::sweep(Backlog::Effort effort) {
  for (const auto& each : all()) each->sweep(effort);
  drop_idle();
}

void BacklogSet::poll() {
  for (const auto& each : all()) each->poll();
  drop_idle();
}

void BacklogSet::drop_idle() {
  std::vector<std::shared_ptr<Backlog>> idle;
  std::unique_lock lock(mutex_);
  std::erase_if(backlogs_, [&](const std::shared_ptr<Backlog>& each) {
    return each->delist_if_idle() && (idle.push_back(each), true);
  });
  sweep_at_size_ = backlogs_.size() + std::max(arrivals_between_sweeps, backlogs_.size() / 2);
  lock.unlock();
  for (const auto& each : idle) each->free_memory();
}

}  // namespace oclze
