#pragma once

#include <atomic>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <vector>

#include "base/fork_safe_mutex.hpp"
#include "layers/common/fifo.hpp"
#include "layers/common/recorder.hpp"
#include "layers/common/unwatched.hpp"

namespace oclze::recorder {

/// Has `work` run when the process exits normally, before the handlers of drivers that are loaded
/// by now.
template <void (*Work)()>
void run_at_exit() {
  static const std::uint64_t registering_generation = generation();
  [[maybe_unused]] static const int registered = std::atexit([] {
    // A forked child inherits this handler, and locks that other threads held at that moment.
    if (generation() == registering_generation && Busy::depth == 0) shielded(Work);
  });
}

/// A queue's or a list's commands whose times are still to be read.
class Backlog : public std::enable_shared_from_this<Backlog> {
 public:
  virtual ~Backlog() = default;

  /// Reads whatever has finished anywhere. The program has just waited, and what it waited for may
  /// have depended on any other queue.
  static void collect_all();

  /// Reads what has finished after a wait for this queue. It skips the queues that this one cannot
  /// depend on, which may belong to another thread or be slow to answer while they are busy.
  void collect_with_dependencies();
  /// Notes that the program has an event of this queue, so other queues may depend on it.
  void expose() {
    if (!exposed_.load(std::memory_order_relaxed)) exposed_ = true;
  }
  static void expose_all() { all_exposed = true; }

  /// Notes that the program has released the queue. collect_all stops visiting it once it is empty.
  void retire();

  void add_unwatched(trace::Slot slot);
  UnwatchedLaunches& unwatched() { return unwatched_; }

 protected:
  /// Makes collect_all visit this backlog.
  void enlist() {
    if (!listed_.load(std::memory_order_relaxed)) add_to_list();
  }
  /// Reads the commands that have finished. Returns true if none is left.
  virtual bool collect(bool thoroughly) = 0;

 private:
  void add_to_list();
  void delist();
  void collect_after_wait();

  static inline constinit std::atomic<bool> all_exposed = false;
  std::atomic<bool> exposed_ = false;
  std::atomic<bool> listed_ = false;
  std::atomic<bool> retired_ = false;
  UnwatchedLaunches unwatched_;
};

/// Reads commands in their order. `Reader` has a type `Work`
/// with a `slot`, a `batch` size, and `bool collect(Work&)`, which records its times and says true
/// if it has finished. Only one thread at a time calls that.
template <class Reader>
class BacklogOf final : public Backlog {
 public:
  using Work = typename Reader::Work;

  /// After a wait, it looks past `most_overtaken` unfinished commands.
  template <class... Args>
  explicit BacklogOf(std::size_t most_overtaken, Args&&... for_reader)
      : most_overtaken_(most_overtaken), reader_(std::forward<Args>(for_reader)...) {}

  /// Adds a command. Once a batch has gathered, or a command has waited long, it also reads those
  /// that have finished, so that a program that never waits uses little memory. `tick_ns` is
  /// host_tick_ns().
  void add(Work&& work, std::uint64_t tick_ns) {
    std::unique_lock lock(mutex_);
    forget_parents_work();
    if (arrived_.empty()) look_at_ns_ = tick_ns + longest_left_ns;
    arrived_.emplace_back(std::move(work), unwatched().count());
    const bool due = arrived_.size() >= Reader::batch || tick_ns >= look_at_ns_;
    lock.unlock();
    enlist();
    if (due) collect(false);
  }

  bool collect(bool thoroughly) override {
    // A driver may hold a lock of its own while its callback leads here, so never wait for long.
    std::unique_lock collecting(collecting_, std::defer_lock);
    // The deadline is on the system clock, the only one whose timed locks ThreadSanitizer follows.
    const auto patience = [] {
      return std::chrono::system_clock::now() + std::chrono::milliseconds(100);
    };
    if (!collecting.try_lock() && !(thoroughly && collecting.try_lock_until(patience()))) {
      return false;
    }
    take_arrivals();
    std::vector<Entry> overtaken;
    for (std::size_t left = waiting_.size(); left > 0 && !waiting_.empty(); --left) {
      // The entry is taken out first, since a driver's callback may re-enter this function.
      Entry entry = waiting_.pop_front();
      if (!reader_.collect(entry.work)) {
        overtaken.push_back(std::move(entry));
        if (!thoroughly || overtaken.size() > most_overtaken_) break;
      } else if (entry.work.slot.has_times()) {
        // A command without times may have failed through an earlier launch, which stays in flight.
        unwatched().end_first(entry.unwatched_before);
      }
    }
    for (; !overtaken.empty(); overtaken.pop_back())
      waiting_.push_front(std::move(overtaken.back()));
    const std::lock_guard lock(mutex_);
    return waiting_.empty() && arrived_.empty() && unwatched().all_ended();
  }

 private:
  struct Entry {
    Entry(Work&& its_work, std::uint64_t count)
        : work(std::move(its_work)), unwatched_before(count) {}

    Work work;
    std::uint64_t unwatched_before;
  };

  static constexpr std::uint64_t longest_left_ns = 100'000'000;

  void take_arrivals() {
    const std::lock_guard lock(mutex_);
    forget_parents_work();
    waiting_.append(arrived_);
  }

  /// Sets aside the work inherited through a fork. Releasing it would call a driver whose threads
  /// did not survive the fork.
  void forget_parents_work() {
    if (generation_ == generation()) return;
    generation_ = generation();
    waiting_.append(arrived_);
    std::swap(waiting_, *inherited_.emplace_back(new Fifo<Entry>()));
  }

  const std::size_t most_overtaken_;

  /// This mutex is never held while the driver is called.
  ForkSafeMutex mutex_;
  std::vector<Entry> arrived_;
  std::uint64_t look_at_ns_ = 0;
  std::uint64_t generation_ = generation();
  std::vector<Fifo<Entry>*> inherited_;

  std::recursive_timed_mutex collecting_;
  Reader reader_;
  Fifo<Entry> waiting_;
};

}  // namespace oclze::recorder
