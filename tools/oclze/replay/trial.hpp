#pragma once

#include <functional>
#include <memory>
#include <set>

#include <oclze/kernel_info.hpp>

#include "replay/compare.hpp"
#include "replay/ratio.hpp"
#include "replay/setup.hpp"

namespace oclze::replay {

/// Another way to make the captured launch.
struct Change {
  /// Is null for the captured program. Changes that share one are built once.
  std::shared_ptr<const capture::Program> program;
  std::optional<Range> local;
};

/// What came of launching the captured kernel, or a changed one.
struct Outcome {
  Verdict verdict = Verdict::not_checked;
  std::vector<Difference> differences;
  /// Says how the build or the launch failed, crashed or hung.
  std::optional<std::string> failure;
  std::vector<std::string> notes;
  std::vector<std::uint64_t> times_ns;
  /// For a change, has the times of the captured launch, taken in turns with `times_ns`.
  std::vector<std::uint64_t> baseline_times_ns;
  KernelResources resources;

  bool matches() const { return !failure && verdict <= Verdict::within_tolerance; }
  std::optional<Ratio> ratio() const { return ratio_of(times_ns, baseline_times_ns); }
};

/// What the device and the build say about the captured launch.
struct Circumstances {
  std::string device;
  bool is_simulated = false;
  bool is_intel_gpu = false;
  bool has_large_registers = false;
  std::vector<std::uint32_t> sub_group_sizes;
  std::vector<std::uint64_t> max_group_shape;
  std::uint64_t max_group_size = 0;
  bool requires_local = false;
  /// Has each argument's declared type, or "".
  std::vector<std::string> argument_types;
  /// The first and the last launch gave the same bytes.
  bool is_repeatable = true;
};

/// How long to measure. A launch is repeated until the time is up, within the two counts.
struct Effort {
  std::size_t fewest = fewest_pairs;
  std::size_t most = 51;
  std::chrono::milliseconds time{1500};
  /// A change that takes this many times as long in two first turns is not measured further.
  double hopeless = 1e9;
  /// Asks for registers and spills even where that takes another compilation.
  bool wants_resources = true;
};

/// Runs a capture and changes to it in child processes, so that a crash or a hang is an outcome.
/// The calling process must not have loaded a driver.
class Trials {
 public:
  /// Both must outlive it.
  Trials(const Capture& capture, const Setup& setup) : capture_(capture), setup_(setup) {}

  /// Replays the captured launch, and compares it with the captured outputs.
  Outcome replay(const Effort& effort = {});

  /// Hands each change's outcome to `take`, which may give false to stop. A change is compared with
  /// what the captured launch gives on the same device. Call `replay` first.
  void try_each(const std::vector<Change>& changes, const Effort& effort,
                const std::function<bool(std::size_t, const Outcome&)>& take);

  /// Runs a change in the place of a captured launch that fails here, as a fix for a crash is. It
  /// is compared with the captured outputs, if there are any.
  Outcome try_alone(const Change& change) const;

  /// Has the functions above end early once this gives true. It is asked between launches.
  std::function<bool()> should_stop = [] { return false; };

  const Circumstances& circumstances() const { return circumstances_; }

 private:
  /// Finds the memories that may start with other contents in a second comparison.
  void find_varied();

  const Capture& capture_;
  const Setup& setup_;
  Circumstances circumstances_;
  std::optional<std::set<std::size_t>> varied_;
};

}  // namespace oclze::replay
