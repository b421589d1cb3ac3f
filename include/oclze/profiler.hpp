#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <oclze/export.hpp>
#include <oclze/kernel_stats.hpp>
#include <oclze/profile_record.hpp>
#include <oclze/result.hpp>

namespace oclze {

class ProfilerCore;

/// As `ProfilerOptions::sample`, this times every launch that is long enough to hide its event, and
/// samples the others.
inline constexpr std::uint32_t sample_auto = UINT32_MAX - 1;

struct ProfilerOptions {
  bool enabled = true;
  /// How many of the newest records to keep. Statistics cover the dropped ones too.
  std::size_t max_records = 65'536;
  /// How many unfinished launches to follow at once. Further ones are counted, but not timed.
  std::size_t max_pending = 262'144;
  /// Above 1, a kernel's first launches are timed, and then about one in this many. The others are
  /// counted, have no record, and cost the device nothing. Totals are then estimates.
  std::uint32_t sample = 1;
};

/// Collects the times of launches, from any number of threads, queues and devices.
///
/// Only `sync` waits for a device. The queries answer from the work that has finished so far.
/// Every member is thread-safe. Those that return no Result can throw only `std::bad_alloc`.
class OCLZE_API Profiler {
 public:
  /// Host work that is being timed. Dropping it records nothing.
  class Span {
    friend class Profiler;
    std::unique_ptr<ProfileRecord> record_;
  };

  explicit Profiler(const ProfilerOptions& options = {});
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;
  /// Lets go of unfinished work without waiting for it.
  ~Profiler();

  /// While disabled it takes no new work, at the cost of one branch, and keeps what it has.
  bool enabled() const noexcept { return enabled_.load(std::memory_order_relaxed); }
  void set_enabled(bool enabled) noexcept { enabled_.store(enabled, std::memory_order_relaxed); }

  /// Times anything on the host's clock. Spans may nest, overlap, and stop on another thread.
  [[nodiscard]] Span start(std::string_view name) const { return enabled() ? begin(name) : Span(); }
  void stop(Span span) {
    if (span.record_) end(std::move(*span.record_));
  }

  /// Adds work that was measured elsewhere. A record with timestamps alone gets its duration from
  /// them.
  void insert(std::string_view name, std::uint64_t duration_ns);
  void insert(ProfileRecord record);

  /// Waits for the launches made before this call, except those that sampling passed over. After a
  /// timeout they stay pending.
  Result<void> sync(std::chrono::milliseconds timeout = std::chrono::minutes(1));

  /// Forgets all records and statistics, and the launches that are still running.
  void clear();

  /// Empty if nothing has exactly this name.
  std::optional<KernelStats> query(std::string_view name) const;
  /// Every name, the most expensive first.
  std::vector<KernelStats> statistics() const;
  /// The sum of all durations, with the estimate for any that sampling passed over. Work that
  /// overlaps, such as a launch inside a span, counts twice.
  std::uint64_t total_ns() const;
  /// The devices that work has run on, separated by ", ".
  std::string device_name() const;

  /// The kept records of finished work, in the order it was launched.
  std::vector<ProfileRecord> records() const;
  std::uint64_t dropped_records() const;

  /// A row a name, ready to print, with a note on any launches that have no time.
  std::string count_table() const;
  /// A row a kept record.
  std::string trace_table() const;

 private:
  friend ProfilerCore& core_of(Profiler& profiler) noexcept;

  static Span begin(std::string_view name);
  void end(ProfileRecord record);

  std::atomic<bool> enabled_;
  std::unique_ptr<ProfilerCore> core_;
};

}  // namespace oclze
