#pragma once

// A stand-in Level Zero driver, for what Intel's simulated one cannot give: times, metrics, Sysman
// and failures. Its clock is virtual. It copies and fills memory and images. It runs no
// kernel's code, but does what that of "scale" says.
//
// It has two GPUs: "plain", and "tiled" with two tiles. Queue group 0 copies, and 1 computes.
// Submitted work runs only when the host asks about work, which is the latest that Level Zero
// allows.
//
// With ZE_STANDIN_CLOCK=N its clock is real, and runs at N times the rate that it states. The
// kernel "spin" then takes a nanosecond a step, and a wait is as with `has_other_threads`.
// ZE_STANDIN_IP_VERSION gives its GPUs one, in hexadecimal.

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace standin::ze {

struct Timer {
  std::uint64_t hertz = 19'200'000;
  std::uint32_t valid_bits = 36;
  std::uint32_t kernel_valid_bits = 32;
};

/// A test of the command uses the environment instead:
///   ZE_STANDIN_SYSMAN   "init" or "legacy": the only way in which Sysman starts
///   ZE_STANDIN_REFUSE   pairs of a call and a result in hexadecimal, or "crash"
///   ZE_STANDIN_PROCESS  the id of the process on "plain", which is otherwise the caller's
///   ZE_STANDIN_VARY     makes the readings rise and fall, for looking at `oclze top`
struct Sysman {
  /// The result that a call gives, by its name. "*" stands for all.
  std::map<std::string, std::uint32_t> refusals;
  /// How far a counter's clock moves each time that it is read.
  std::int64_t step_us = 250'000;
  /// Scales the growth of every counter.
  double load = 1;
  bool knows_frequency = true;
  /// These three are habits of Intel's drivers.
  bool has_power_extension = true;
  bool hides_memory_use = false;
  bool integrated = false;
  std::uint32_t other_processes = 0;
  std::uint32_t new_processes_a_call = 0;
  /// As old drivers do: a count that is too large is not lowered.
  bool keeps_process_count = false;
};

/// Change it only while no other thread is inside the driver.
struct Script {
  /// The number of the call to refuse with ERROR_OUT_OF_DEVICE_MEMORY, counting from 1. Calls that
  /// destroy something are exempt.
  std::size_t failing_call = 0;
  bool device_lost = false;
  /// How many commands may run each time the host asks about work. With 0 the device hangs.
  std::size_t commands_per_query = SIZE_MAX;

  /// The device's clock, in ticks and without wrapping. Commands advance it.
  std::uint64_t now = 1000;
  /// Ticks from when a command could start to when it does. It may be negative.
  std::int64_t latency = 0;
  /// The ticks that each next kernel, copy or fill takes, and then those of all later ones.
  std::deque<std::uint64_t> durations;
  std::uint64_t usual_duration = 192;
  /// Overrides the count of zeEventQueryTimestampsExp, which is otherwise one a tile.
  std::optional<std::uint32_t> timestamp_packets;
  /// As on Intel's 22.43: after a reset, an event has only its first packet until it is appended
  /// again.
  bool reset_forgets_packets = false;

  std::uint32_t api_version = 0x10003;
  /// What the EU count extension says of "plain", whose topology is 1x6x16.
  std::uint32_t eu_count = 80;
  /// Lists the tiles in place of "tiled". ZE_FLAT_DEVICE_HIERARCHY=FLAT does the same.
  bool flat = false;
  /// A wait without end gives other threads ten seconds to signal what it needs.
  bool has_other_threads = false;
  bool reuses_kernel_handles = false;
  bool has_metrics = true;
  bool has_metrics_by_tile = true;
  /// Immediate lists hand their commands to the one graph, and run nothing, until the capture is
  /// ended. With `joins_capture`, that starts during the next append.
  bool capturing = false;
  bool joins_capture = false;
  Sysman sysman;
};

struct Launch {
  std::string kernel;
  std::array<std::uint32_t, 3> group_size;
  std::array<std::uint32_t, 3> groups;
  /// The bytes of each argument. Those of local memory are its size in zeros.
  std::vector<std::string> arguments;
  std::uint32_t indirect_access;
};

struct Observations {
  std::size_t calls = 0;
  std::string failed_call;
  /// Kernels that were submitted to the device, and the last one that was appended.
  std::size_t launches = 0;
  Launch last_launch;
  std::size_t events_made = 0;
  /// Counts the questions about a kernel's name and properties.
  std::size_t kernel_queries = 0;
  std::size_t clock_readings = 0;
  /// Barriers on out-of-order lists, and commands that flush the caches as Intel's driver would.
  std::size_t ordering_barriers = 0;
  std::size_t cache_flushes = 0;
  /// Kernels whose own event has a scope. Only those get a fence for their writes to host memory.
  std::size_t fenced_kernels = 0;
  /// The events that captured commands signal.
  std::vector<const void*> captured_signals;
  /// Kernels whose printf output would have been printed, which takes a wait for their own event.
  std::size_t kernels_printed = 0;
  std::size_t initialisations = 0;
  std::size_t active_metric_groups = 0;
  /// Objects that exist. Not cleared by `reset`.
  std::int64_t objects = 0;
  /// What the specification forbids, and a real driver might not notice.
  std::vector<std::string> violations;
};

#pragma GCC visibility push(default)
Script& script();
const Observations& observed();
void reset();

/// Lists one more GPU, last, until `reset`. A timer never changes, so each needs a GPU of its own.
void add_device(const Timer& timer);
#pragma GCC visibility pop

}  // namespace standin::ze
