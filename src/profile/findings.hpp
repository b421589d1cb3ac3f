#pragma once

#include <atomic>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "base/fork_safe_mutex.hpp"
#include "base/loan.hpp"
#include "profile/outcome.hpp"
#include "profile/site.hpp"
#include "profile/tally.hpp"

namespace oclze {

/// A launch that a linked profiler has counted.
struct Launch {
  Loan<const Site> site;
  Tally* tally = nullptr;
  /// Gives the order of the launches of all threads.
  std::uint64_t number = 0;
  Draw draw;
  /// True for a variant's first launch.
  bool is_first = false;
};

struct FinishedLaunch {
  FinishedLaunch(Launch&& its_launch, Outcome&& its_outcome)
      : launch(std::move(its_launch)), outcome(std::move(its_outcome)) {}

  Launch launch;
  Outcome outcome;
};

/// What a profiler has gathered since it was last cleared. Thread-safe.
class Findings {
 public:
  /// Counts one thread's launches of one name without a lock.
  class alignas(64) Counter {
   public:
    Counter(Tally& tally, Draw draw) : tally_(tally), draw_(draw) {}

    void add() {
      made_.store(made_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    }
    Tally& tally() const { return tally_; }

   private:
    friend class Findings;

    std::atomic<std::uint64_t> made_ = 0;
    Tally& tally_;
    Draw draw_;
    /// So many of them are in the tally.
    std::uint64_t folded_ = 0;
  };

  /// What the rows of a table leave out.
  struct Notes {
    std::set<std::string> devices;
    std::map<std::string, std::uint64_t> untimed_by_reason;
    std::uint64_t unfinished = 0;
    std::uint64_t dropped_records = 0;
  };

  explicit Findings(std::size_t max_records) : max_records_(max_records) {}

  /// Gives the counter that `owner` has for such launches. It lives as long as this object.
  Counter& counter_for(const void* owner, std::string_view name, Draw draw);
  /// Notes a launch of the site. Gives true if it is the first of its variant.
  bool introduce(const Site& site);
  /// Takes the launches over.
  void add(std::span<FinishedLaunch> launches);
  void drop_records();

  std::optional<KernelStats> query(std::string_view name);
  /// Ranks by warm total, largest first; then by calls; then by name.
  std::vector<KernelStats> ranked();
  std::uint64_t total_ns();
  /// Gives the kept records in the order of their launches.
  std::vector<ProfileRecord> records();
  Notes notes();

  /// The launches that are in backlogs. Each thread adds its own in steps, so it lags a little.
  alignas(64) std::atomic<std::int64_t> pending = 0;

 private:
  struct Row {
    Tally tally;
    std::set<std::uint64_t> variants;
    std::map<std::tuple<const void*, Pick, std::uint8_t, std::uint8_t>, Counter> counters;
  };

  /// What is kept of a launch to make its ProfileRecord.
  struct Record {
    Loan<const Site> site;
    std::uint64_t number;
    Outcome outcome;
  };

  static ProfileRecord in_full(const Record& kept);
  Row& row(std::string_view name);
  void fold_counters(Row& row);
  std::uint64_t count_unfinished();
  void tally(const FinishedLaunch& finished);
  void count_untimed(const Outcome& outcome);
  void give_up_in_child();

  alignas(64) const std::size_t max_records_;
  std::map<std::string, Row, std::less<>> rows_;
  /// The records form a ring once there are `max_records_` of them.
  std::vector<Record> records_;
  std::size_t oldest_record_ = 0;
  Notes notes_;
  std::uint64_t watched_ = 0;
  std::uint64_t finished_ = 0;
  std::uint64_t timed_ns_ = 0;
  bool has_passed_over_ = false;
  /// The mutex comes last, so that a fork sees only whole findings.
  ForkSafeMutex mutex_{[this] { give_up_in_child(); }};
};

/// The sink of a linked profiler's backlog. It takes the findings' lock once a batch.
class FindingsSink {
 public:
  using Slot = Launch;

  explicit FindingsSink(std::shared_ptr<Findings> findings) : findings_(std::move(findings)) {}

  [[gnu::always_inline]] void finish(Launch& launch, Outcome&& outcome) {
    batch_.emplace_back(std::move(launch), std::move(outcome));
    if (batch_.size() == 256) end_batch();
  }
  /// A linked profiler follows only timed launches.
  static void pass(Launch& /*launch*/) {}
  [[gnu::noinline]] void end_batch() noexcept;

 private:
  std::shared_ptr<Findings> findings_;
  std::vector<FinishedLaunch> batch_;
};

}  // namespace oclze
