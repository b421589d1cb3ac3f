#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "profile/backlog.hpp"

namespace oclze {

/// The backlogs that have unread commands, or lately had some. It keeps them alive beyond their
/// queues. Thread-safe.
class BacklogSet {
 public:
  /// `on_arrival` is called each time that a backlog joins.
  explicit BacklogSet(std::function<void()> on_arrival = nullptr)
      : on_arrival_(std::move(on_arrival)) {}

  void add(std::shared_ptr<Backlog> backlog);
  std::vector<std::shared_ptr<Backlog>> all();

  /// Sweeps each backlog, and lets go of the idle ones.
  void sweep(Backlog::Effort effort);
  /// Polls each backlog, and lets go of the idle ones.
  void poll();

 private:
  static constexpr std::size_t arrivals_between_sweeps = 64;

  void drop_idle();

  const std::function<void()> on_arrival_;
  std::vector<std::shared_ptr<Backlog>> backlogs_;
  std::size_t sweep_at_size_ = arrivals_between_sweeps;
  ForkSafeMutex mutex_;
};

}  // namespace oclze
