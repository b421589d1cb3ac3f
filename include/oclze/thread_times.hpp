#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/result.hpp>
#include <oclze/thread_marks.hpp>

namespace oclze {

/// A sub-group or a warp, or on a CPU a work-group. Times are in ticks of the device's clock.
struct HardwareThread {
  /// Its position in the launch: group by group, with the x axis running fastest.
  std::uint32_t dispatch_index = 0;
  std::uint32_t group = 0;
  std::uint32_t thread_in_group = 0;
  /// Its position in `ThreadTimes::units`.
  std::uint32_t unit = 0;
  /// From 0 to the unit's `slots`. Threads of one slot never overlap: where the hardware's ids do,
  /// as when an operating system shares a core out, there are more slots.
  std::uint32_t slot = 0;
  std::uint32_t hardware_slot = 0;
  /// Since the launch's first start, or without a shared clock since the unit's.
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  /// As the clock read.
  std::uint64_t raw_start = 0;
  std::uint64_t raw_end = 0;
};

struct ExecutionUnit {
  /// One for each of `ThreadMarks::id_names`. They are sparse.
  std::vector<std::uint32_t> ids;
  std::uint32_t slots = 0;
  std::uint64_t first_raw_start = 0;
};

struct ThreadTimes {
  /// In dispatch order.
  std::vector<HardwareThread> threads;
  /// Those that ran a thread, in the order of their ids.
  std::vector<ExecutionUnit> units;
  /// Threads that are left out: for lack of room, and for not reaching the end mark.
  std::uint32_t overflow = 0;
  std::uint32_t unfinished = 0;
};

/// Takes a buffer's bytes after a launch. `read_threads` of either API does this too.
OCLZE_API Result<ThreadTimes> decode_threads(const ThreadMarks& marks, ByteView buffer);

/// Times are in ticks. All is zero if there are no threads.
struct ThreadSummary {
  std::size_t threads = 0;
  std::size_t units = 0;
  /// As in `ThreadTimes`. No other figure includes these threads.
  std::uint32_t overflow = 0;
  std::uint32_t unfinished = 0;
  /// Threads that began and ended within one step of the clock, so that they were never resident.
  std::size_t too_short = 0;
  /// From the first start to the last end.
  std::uint64_t span = 0;
  /// Of one thread.
  std::uint64_t min_duration = 0;
  std::uint64_t median_duration = 0;
  std::uint64_t max_duration = 0;
  /// A thread is resident from its start to its end.
  std::size_t peak_resident = 0;
  double mean_resident = 0;
  /// The mean in each of a number of equal parts of the span.
  std::vector<double> resident;
  /// The threads that were resident, divided by the most that were at once.
  double waves = 0;
  /// The longest thread's time over the mean: 1 if they are even.
  double thread_imbalance = 0;
  /// The same for the time in which each unit had any thread.
  double unit_imbalance = 0;
  /// The time at the end in which all had started, and at most half of the peak were resident.
  std::uint64_t tail = 0;
};

OCLZE_API Result<ThreadSummary> summarize_threads(const ThreadTimes& times, std::size_t parts = 20);

/// The summary as lines for a person.
OCLZE_API std::string to_string(const ThreadSummary& summary, const ThreadMarks& marks);

}  // namespace oclze
