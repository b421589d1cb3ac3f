#include "recording/explain/findings.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/units.hpp"
#include "profile/tables.hpp"

namespace oclze::recording {
namespace {

constexpr std::size_t most_findings = 5;
constexpr std::uint64_t least_saving_ns = 1'000'000;
/// A saving must be this part of the time after the start-up.
constexpr std::uint64_t least_saving_divisor = 20;

constexpr std::uint64_t fewest_replacing_builds = 4;
constexpr std::uint64_t fewest_small_transfers = 100;
/// Anything else that happens less often is no habit.
constexpr std::uint64_t fewest_times = 20;

class Rules {
 public:
  Rules(const Habits& habits, const Summary& summary, const Wall& wall)
      : habits_(habits), summary_(summary), wall_(wall) {}

  std::vector<Finding> apply() && {
    repeated_build();
    build_in_loop();
    wait_after_launch();
    small_transfers();
    transfer_bound();
    repeated_allocation();
    for (const Row* row : summary_.rows_of(trace::Activity::kernel)) {
      spills(*row, habits_.kernels.at(row->variant.get()));
      small_launch(*row, habits_.kernels.at(row->variant.get()));
    }
    return std::move(found_);
  }

 private:
  /// No change saves more than the parts of the wall time that it acts on. `side_ns` is what may
  /// go with that. It raises the bound, but is too unsure to make a finding.
  void add(std::string_view rule, std::uint64_t ns, std::initializer_list<Part> parts,
           std::string message, std::uint64_t side_ns = 0) {
    std::uint64_t most_ns = 0;
    for (const Part part : parts) most_ns += wall_.parts[part];
    const std::uint64_t busy_ns = wall_.elapsed_ns - wall_.startup_ns;
    const std::uint64_t direct_ns = std::min(ns, most_ns);
    if (direct_ns < std::max(least_saving_ns, busy_ns / least_saving_divisor)) return;
    found_.push_back({rule, std::move(message), std::min(direct_ns + side_ns, busy_ns)});
  }

  /// Gives the driver's part of the wall time that went to transfers' calls.
  std::uint64_t transfer_calls_ns() const {
    std::uint64_t sum = 0;
    for (const auto& [name, ns] : wall_.driver_calls)
      sum += habits_.transfer_calls.contains(name) ? ns : 0;
    return sum;
  }

  std::string program_with(std::uint64_t input) const {
    for (const Row& row : summary_.rows) {
      if (row.variant && row.variant->input && row.variant->input->hash == input)
        return "the program of " + row.label();
    }
    return "a program";
  }

  void repeated_build() {
    const auto& builds = habits_.repeated_builds;
    if (builds.empty()) return;
    Cost all;
    for (const auto& [input, repeats] : builds)
      all = {all.count + repeats.count, all.ns + repeats.ns};
    const auto& [input, worst] =
        *std::ranges::max_element(builds, {}, [](const auto& each) { return each.second.ns; });
    const std::string others =
        builds.size() == 1 ? "" : fmt::format(", and {} more were rebuilt too", builds.size() - 1);
    add("repeated_build", all.ns, {Part::building},
        fmt::format("With the same source and options, {} was built {} times{}. The repeats took "
                    "{}. Build it once, and keep it.",
                    program_with(input), worst.count + 1, others, format_duration(all.ns)));
  }

  void build_in_loop() {
    const auto& builds = habits_.replacing_builds;
    // The kernels of one program have the same builds, so only one of them is named.
    const auto worst = std::ranges::max_element(builds, {}, [](const auto& each) {
      return each.second.count >= fewest_replacing_builds ? each.second.ns : 0;
    });
    if (worst == builds.end() || worst->second.count < fewest_replacing_builds) return;
    const auto row = std::ranges::find(summary_.by_name, worst->first, &Row::symbol);
    if (row == summary_.by_name.end()) return;
    add("build_in_loop", worst->second.ns, {Part::building, Part::driver},
        fmt::format("{} was built anew {} times between its launches, each time with other source "
                    "or options, which took {}. Pass what changes as an argument.",
                    row->label(), worst->second.count, format_duration(worst->second.ns)));
  }

  void wait_after_launch() {
    const Cost& waits = habits_.lone_waits;
    if (waits.count < fewest_times) return;
    // A launch also costs more when the driver has gone idle.
    const std::uint64_t idle_ns = habits_.idle_at_lone_waits_ns;
    const std::uint64_t side_ns =
        std::min(idle_ns - std::min(idle_ns, waits.ns),
                 wall_.estimated[Part::driver] + wall_.parts[Part::oclze]);
    add("wait_after_launch", std::min(waits.ns, idle_ns), {Part::driver, Part::oclze, Part::host},
        fmt::format("The host waited for a single launch at least {} times, for {} in all, and "
                    "then launched again. Enqueue them all, and wait once.",
                    waits.count, format_duration(waits.ns)),
        side_ns);
  }

  void small_transfers() {
    const Cost& transfers = habits_.small_transfers;
    if (transfers.count < fewest_small_transfers) return;
    add("small_transfers", transfers.ns, {Part::transfers, Part::driver},
        fmt::format("{} transfers moved at most {} each, and took {} with their calls. Join them, "
                    "or pass small values as arguments.",
                    transfers.count, format_bytes(Habits::largest_small_transfer),
                    format_duration(transfers.ns)));
  }

  void transfer_bound() {
    const std::uint64_t ns = wall_.parts[Part::transfers];
    const std::uint64_t large_ns = ns - std::min(ns, habits_.small_transfers.ns);
    if (habits_.large_transfers < fewest_times || large_ns <= wall_.parts[Part::kernels]) return;
    const Row& most = *summary_.rows_of(trace::Activity::transfer).front();
    add("transfer_bound", ns, {Part::transfers},
        fmt::format("Transfers took {} while no kernel ran, and kernels only {}. The most went to "
                    "{}, for {}. Keep the data on the device, copy it from pinned memory, or copy "
                    "while kernels run.",
                    format_duration(ns), format_duration(wall_.parts[Part::kernels]), most.name,
                    format_bytes(most.bytes.value_or(0))),
        transfer_calls_ns() + std::min(habits_.memory_calls_ns, wall_.parts[Part::driver]));
  }

  void repeated_allocation() {
    if (habits_.repeated_allocations < fewest_times) return;
    const double share = static_cast<double>(habits_.repeated_allocations) /
                         static_cast<double>(habits_.allocations);
    const auto ns =
        static_cast<std::uint64_t>(share * static_cast<double>(habits_.memory_calls_ns));
    add("repeated_allocation", ns, {Part::driver},
        fmt::format("{} of {} allocations had the size of one that was released before. Making and "
                    "freeing memory took {}. Keep the objects, and use them again.",
                    habits_.repeated_allocations, habits_.allocations,
                    format_duration(habits_.memory_calls_ns)),
        habits_.first_uses_ns);
  }

  void spills(const Row& row, const Habits::Kernel& kernel) {
    const std::uint64_t ns = row.warm_total_ns().value_or(0);
    if (kernel.spill_bytes == 0) return;
    add("spills", ns, {Part::kernels},
        fmt::format("{} took {}, and spills registers to memory. Give it more registers, narrower "
                    "SIMD or less private data; 'oclze inspect' has its figures.",
                    row.label(), format_duration(ns)));
  }

  void small_launch(const Row& row, const Habits::Kernel& kernel) {
    const Cost& narrow = kernel.narrow_launches;
    if (narrow.count == 0 || !row.stats.time) return;
    // A cold launch is slow for another reason, and sampling times only some of the others.
    const std::uint64_t timed_ns = narrow.ns - std::min(narrow.ns, row.stats.cold_ns.value_or(0));
    const double scale =
        static_cast<double>(row.total_ns()) / static_cast<double>(row.stats.time->total_ns);
    add("small_launch", static_cast<std::uint64_t>(scale * static_cast<double>(timed_ns)),
        {Part::kernels},
        fmt::format("{} had at most {} work-group{} in {}, on a device with {} cores. Give it more "
                    "and smaller groups, or join its launches.",
                    row.label(), kernel.narrow_groups, kernel.narrow_groups == 1 ? "" : "s",
                    launches(narrow.count), kernel.cores));
  }

  const Habits& habits_;
  const Summary& summary_;
  const Wall& wall_;
  std::vector<Finding> found_;
};

}  // namespace

std::vector<Finding> findings_of(const Habits& habits, const Summary& summary, const Wall& wall) {
  std::vector<Finding> found = Rules(habits, summary, wall).apply();
  std::ranges::stable_sort(found, std::greater(), &Finding::saving_ns);
  found.resize(std::min(found.size(), most_findings));
  return found;
}

}  // namespace oclze::recording
