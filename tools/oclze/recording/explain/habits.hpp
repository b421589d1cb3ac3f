#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "recording/catalogue.hpp"

namespace oclze::recording {

/// How often something happened, and the time that it cost.
struct Cost {
  std::uint64_t count = 0;
  std::uint64_t ns = 0;

  void add(std::uint64_t more_ns) {
    ++count;
    ns += more_ns;
  }
};

/// What a program does that may waste time. The findings are drawn from this.
struct Habits {
  static constexpr std::uint64_t largest_small_transfer = std::uint64_t{16} * 1024;

  struct Kernel {
    std::uint64_t spill_bytes = 0;
    /// These launches had work-groups for at most half of the cores. Their time is what spreading
    /// them over all would save.
    Cost narrow_launches;
    std::uint64_t narrow_groups = 0;
    std::uint64_t cores = 0;
  };

  /// The builds of what the process had built before, by the hash of their input.
  std::map<std::uint64_t, Cost> repeated_builds;
  /// The builds that gave a kernel a new form, after which its old one was never launched again.
  /// Each includes the wait of its first launch, during which a driver may go on compiling.
  std::map<std::string, Cost> replacing_builds;
  /// The waits that came between two launches and after no other command, and the time for which
  /// the device was idle between those.
  Cost lone_waits;
  std::uint64_t idle_at_lone_waits_ns = 0;
  Cost small_transfers;
  std::uint64_t large_transfers = 0;
  /// Counts the allocations of a size that had been released before.
  std::uint64_t repeated_allocations = 0;
  std::uint64_t allocations = 0;
  std::uint64_t memory_calls_ns = 0;
  /// The launches right after those, with their calls. Drivers provide memory at its first use.
  std::uint64_t first_uses_ns = 0;
  /// The functions that enqueued transfers.
  std::set<std::string> transfer_calls;
  std::map<const Variant*, Kernel> kernels;
};

class HabitWatcher final : public Listener {
 public:
  /// The catalogue must be on the same walk.
  explicit HabitWatcher(Catalogue& catalogue) : catalogue_(catalogue) {}

  trace::CommandSink sink_for(const trace::Site& site) override;
  void on_event(std::uint32_t thread, const trace::Event& event) override;
  void end_process() override;

  const Habits& habits() const { return habits_; }

 private:
  /// What a thread did last. Its records are in the order of its calls.
  struct Thread {
    std::uint64_t commands_since_wait = 0;
    bool last_was_launch = false;
    /// It is 0 if the last command has no time.
    std::uint64_t last_end_ns = 0;
    std::optional<std::uint64_t> lone_wait_ns;
    /// The end of the last command that was no small transfer, or nothing if that has no time.
    std::optional<std::uint64_t> other_work_end_ns = 0;
    /// The times of a small transfer, until the calls that it cost have come.
    std::optional<Timestamps> small_transfer;
    bool has_reused_size = false;
    bool is_in_first_use = false;
  };

  struct Build {
    std::uint64_t start_ns = 0;
    std::uint64_t ns = 0;
  };

  /// A kernel from one input.
  struct Form {
    std::uint64_t last_launch_ns = 0;
    std::optional<std::uint64_t> first_wait_ns;
  };

  Thread& thread_of(std::uint32_t id);
  void add_command(const trace::Command& command, trace::Activity activity);
  void add_call(Thread& thread, const trace::Call& call);
  void add_allocation(Thread& thread, const trace::Allocation& allocation);
  void add_build(const trace::Built& built);
  void count_replacing_builds();

  Catalogue& catalogue_;
  Habits habits_;

  // These describe the process that is being read.
  std::unordered_map<std::uint32_t, Thread> threads_;
  std::pair<std::uint32_t, Thread*> last_thread_;
  /// The first build of each input, for each list of devices.
  std::map<std::uint64_t, std::map<std::uint64_t, Build>> builds_;
  std::map<std::string, std::map<std::uint64_t, Form>> forms_;
  std::unordered_map<std::uint64_t, std::uint64_t> releases_by_size_;
};

}  // namespace oclze::recording
