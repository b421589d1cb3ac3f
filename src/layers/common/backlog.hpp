#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "recorder/recorder.hpp"

namespace oclze::recorder {

/// A queue's or a list's commands whose times are still to be read.
class Backlog : public std::enable_shared_from_this<Backlog> {
 public:
  virtual ~Backlog() = default;

  /// Reads whatever has finished anywhere. The program has just waited, and what it waited for may
  /// have depended on any other queue.
  static void collect_all();

  /// Call it when the program lets go of the queue: collect_all stops visiting it once it is empty.
  void retire();

 protected:
  /// Makes collect_all visit this one.
  void enlist();
  /// True if nothing is left.
  virtual bool collect(bool thoroughly) = 0;

 private:
  void delist();

  std::atomic<bool> listed_ = false;
  std::atomic<bool> retired_ = false;
};

/// `Work` has `bool collect()`, which records its times and says true if it has finished.
template <class Work>
class BacklogOf final : public Backlog {
 public:
  explicit BacklogOf(bool in_order) : in_order_(in_order) {}

  /// Also reads the oldest that have finished, so that a program that never waits holds on to
  /// little.
  void add(Work work) {
    {
      const std::lock_guard lock(mutex_);
      forget_parents_work();
      waiting_.push_back(std::move(work));
    }
    enlist();
    collect(false);
  }

  bool collect(bool thoroughly) override {
    // A driver may hold a lock of its own while its callback leads here, so never wait for long.
    std::unique_lock collecting(collecting_, std::defer_lock);
    if (!collecting.try_lock() &&
        !(thoroughly && collecting.try_lock_for(std::chrono::milliseconds(100)))) {
      return false;
    }
    std::unique_lock lock(mutex_);
    forget_parents_work();
    // Looking past unfinished work each time that the backlog has doubled keeps the cost constant.
    const bool look_past = !in_order_ && (thoroughly || waiting_.size() >= next_full_look_);
    // A wait looks past only so many, each time at others, or many waits would take quadratic time.
    std::size_t passes_left = thoroughly ? most_passed_in_a_wait : waiting_.size();
    for (std::size_t left = waiting_.size(); left > 0 && !waiting_.empty(); --left) {
      std::optional<Work> work(std::move(waiting_.front()));
      waiting_.pop_front();
      lock.unlock();  // The driver may call the program back, which may enqueue.
      if (work->collect()) work.reset();
      lock.lock();
      if (!work) continue;
      if (!look_past || passes_left-- == 0) {
        waiting_.push_front(*std::move(work));
        break;
      }
      waiting_.push_back(*std::move(work));
    }
    if (look_past) next_full_look_ = 2 * waiting_.size() + 64;
    return waiting_.empty();
  }

 private:
  static constexpr std::size_t most_passed_in_a_wait = 128;

  /// Even releasing it would call a driver whose threads did not survive the fork.
  void forget_parents_work() {
    if (generation_ == generation()) return;
    generation_ = generation();
    waiting_.swap(*inherited_.emplace_back(new std::deque<Work>()));
  }

  const bool in_order_;
  std::recursive_timed_mutex collecting_;
  std::mutex mutex_;
  std::deque<Work> waiting_;
  std::size_t next_full_look_ = 64;
  std::uint64_t generation_ = generation();
  std::vector<std::deque<Work>*> inherited_;
};

}  // namespace oclze::recorder
