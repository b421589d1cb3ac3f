#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "base/fork_safe_mutex.hpp"
#include "profile/aside.hpp"

namespace oclze {

class BacklogSet;

enum class Progress : std::uint8_t { running, finished, failed };

/// One queue's commands that are still to be read. Thread-safe. BacklogOf holds the commands.
///
/// Commands are read in two ways. A wait reads exactly those that it covered, by following each
/// command to what it waited for, also in other backlogs. A sweep asks the driver which are over.
class Backlog : public std::enable_shared_from_this<Backlog> {
 public:
  struct Rules {
    /// So many commands gather before they are swept without a wait.
    std::size_t batch = 0;
    /// A sweep looks past so many unfinished commands.
    std::size_t most_overtaken = 0;
    /// Some of Intel's GPUs answer a question about a command that nobody has waited for only once
    /// all submitted work has run. Their sweeps run on another thread.
    bool asking_may_block = false;
  };

  /// Names the command at `position`, or else the one before that position which has `event`.
  struct Link {
    std::weak_ptr<Backlog> backlog;
    std::uint64_t position = 0;
    const void* event = nullptr;
  };
  using Links = std::vector<Link>;

  enum class Watch : std::uint8_t {
    timed,
    /// The command has an event to ask about, and nothing to record.
    marker,
    /// The command cannot be asked about. It is in flight until something later shows it to be
    /// over.
    unwatched,
    /// The command has been read.
    gone,
  };

  /// Says how a command relates to others.
  struct Order {
    Watch watch = Watch::timed;
    /// The command waits for all of its queue's commands before this position.
    std::uint64_t all_before = 0;
    /// The event by which the program can wait for the command, or null.
    const void* event = nullptr;
    std::unique_ptr<Links> waits_for;
  };

  struct Effort {
    /// Bounds the wait for each answer that may block.
    std::chrono::milliseconds patience{};
    /// Somebody waits for the commands, so they must be sent on their way to the device.
    bool flushes = false;
  };

  virtual ~Backlog() = default;

  /// Gives the position that the next command will have.
  std::uint64_t end() const { return end_.load(std::memory_order_relaxed); }
  std::uint64_t unread() const {
    const std::uint64_t gone = gone_.load(std::memory_order_acquire);
    return end() - gone;
  }

  // These three are for commands that are known to be over.
  void read_before(std::uint64_t position);
  void read_at(std::uint64_t position);
  /// Gives false if no unread command has the event.
  bool read_event(const void* event);

  void sweep(Effort effort);
  /// Reads up to the first unfinished command, if that takes neither a wait nor a thread.
  void poll();
  /// Gives up on all but the newest `kept` unwatched commands.
  void end_unwatched(std::size_t kept = 0);

  /// Says whether every command before the position has been read.
  virtual bool has_read_before(std::uint64_t position) = 0;
  /// Lets go of the commands without reading them.
  virtual void discard() = 0;

 protected:
  /// Holds the right to read. It is refused to a thread that is reading already, as when a driver
  /// runs the program's callbacks inside a query.
  class Reading {
   public:
    Reading(Backlog& backlog, bool waits);
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;
    ~Reading();

    explicit operator bool() const { return is_held_; }

   private:
    Backlog& backlog_;
    bool is_held_ = false;
  };

  // These chores may be due after an arrival, once the lock is released.
  static constexpr unsigned enlist = 1;
  static constexpr unsigned sweep_all = 2;
  static constexpr unsigned poll_oldest = 4;
  static constexpr unsigned thin_out = 8;

  Backlog(std::weak_ptr<BacklogSet> set, const Rules& rules);

  const Rules& rules() const { return rules_; }
  bool is_read_by_this_thread() const { return reader_ == std::this_thread::get_id(); }

  /// Counts a command, and gives the chores that are due. Requires `arrivals_mutex()`.
  [[gnu::always_inline]] unsigned count_arrival(Watch watch, std::uint64_t tick_ns) {
    const std::uint64_t end = this->end() + 1;
    end_.store(end, std::memory_order_relaxed);
    unsigned chores = std::exchange(is_listed_, true) ? 0U : enlist;
    if (watch == Watch::unwatched) {
      const std::uint64_t left = ++unwatched_ - unwatched_gone_.load(std::memory_order_relaxed);
      return left >= 2 * most_unwatched ? chores | thin_out : chores;
    }
    const std::uint64_t left = watched_++ - watched_gone_.load(std::memory_order_relaxed);
    if (left == 0) poll_at_ns_ = tick_ns + longest_left_ns;
    // Sweeping each time that the backlog has doubled keeps the cost of a command constant.
    sweep_at_ = std::min(sweep_at_, 2 * left + rules_.batch);
    if (left < sweep_at_ && tick_ns < poll_at_ns_) return chores;
    poll_at_ns_ = tick_ns + longest_left_ns;
    if (left < sweep_at_) return chores | poll_oldest;
    sweep_at_ = 2 * left;
    return chores | sweep_all;
  }
  void do_chores(unsigned chores);

  /// Counts commands that have been read. Requires a Reading.
  void count_departures(std::uint64_t watched, std::uint64_t unwatched);
  void note_lost_links() { has_lost_links_ = true; }
  /// Forgets the commands that a forked child has inherited.
  void count_none();

  virtual ForkSafeMutex& arrivals_mutex() = 0;
  // Each of these reads commands, and adds what they waited for to `links`.
  virtual void read_all_before(std::uint64_t position, Links& links) = 0;
  virtual bool read_linked(const Link& command, Links& links) = 0;
  virtual void read_finished(std::size_t most_overtaken, bool waits, bool flushes,
                             Links& links) = 0;
  /// Asks about one command from `position` on, without a lock, and moves the position past it.
  /// Gives false at the end of the sweep.
  virtual bool ask_next(std::uint64_t& position, std::uint64_t last, bool flushes,
                        Links& links) = 0;
  virtual void drop_unwatched(std::size_t kept) = 0;
  virtual void free_memory() = 0;

 private:
  friend class BacklogSet;

  static constexpr std::uint64_t most_unwatched = 2048;
  static constexpr std::uint64_t longest_left_ns = 100'000'000;

  static void follow(Links& links);
  void after_wait(Links& links);
  void sweep(Effort effort, bool waits);
  /// Leaves the set if the backlog is empty, and has had no command since this was last asked.
  bool delist_if_idle();

  const std::weak_ptr<BacklogSet> set_;
  const Rules rules_;
  std::optional<Aside> aside_;

  // The arrivals' mutex guards changes to these.
  std::atomic<std::uint64_t> end_ = 0;
  std::uint64_t watched_ = 0;
  std::uint64_t unwatched_ = 0;
  std::uint64_t sweep_at_ = rules_.batch;
  std::uint64_t poll_at_ns_ = 0;
  std::uint64_t end_at_last_visit_ = 0;
  bool is_listed_ = false;

  // A Reading guards changes to these.
  BriefMutex reading_;
  std::atomic<std::thread::id> reader_;
  std::atomic<std::uint64_t> gone_ = 0;
  std::atomic<std::uint64_t> watched_gone_ = 0;
  std::atomic<std::uint64_t> unwatched_gone_ = 0;
  /// An unwatched command was dropped together with its links, so the next wait must look
  /// everywhere.
  std::atomic<bool> has_lost_links_ = false;
};

}  // namespace oclze
