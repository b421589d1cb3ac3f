#pragma once

#include <map>
#include <optional>

#include "recording/catalogue.hpp"
#include "recording/summary.hpp"

namespace oclze::recording {

struct KernelInRange {
  std::string label;
  std::uint64_t launches = 0;
  /// Empty if none of the kernel's launches has a time.
  std::optional<std::uint64_t> device_ns;
};

/// The ranges of one name. A launch counts in every range that was open on its thread.
struct RangeTotals {
  std::string name;
  std::uint64_t count = 0;
  /// The time from their starts to their ends, on the host. Recursion counts once.
  std::uint64_t host_ns = 0;
  std::uint64_t launches = 0;
  std::optional<std::uint64_t> device_ns;
  /// Sampling passed over some of the launches.
  bool is_estimate = false;
  /// The most expensive come first.
  std::vector<KernelInRange> kernels;
};

class RangeCounter final : public Listener {
 public:
  /// The names after so many share one row.
  static constexpr std::size_t most_names = 10'000;

  /// The catalogue must be on the same walk.
  explicit RangeCounter(Catalogue& catalogue) : catalogue_(catalogue) {}

  trace::CommandSink sink_for(const trace::Site& site) override;
  void on_event(std::uint32_t thread, const trace::Event& event) override;

  /// Gives the most expensive first. The summary has a row for each variant.
  std::vector<RangeTotals> finish(const Summary& summary) &&;

 private:
  struct Launches {
    std::uint64_t count = 0;
    std::uint64_t timed = 0;
    std::uint64_t timed_ns = 0;
    std::uint64_t passed_over = 0;
  };

  struct OpenTotals {
    std::uint64_t count = 0;
    std::uint64_t host_ns = 0;
    std::map<const Variant*, Launches> by_variant;
    /// The number of the last launch that was counted, since a range may lie within its namesake.
    std::uint64_t last_launch = 0;
  };

  OpenTotals& totals_of(std::string_view name);
  static KernelInRange close(const Launches& launches, const Row& row);

  Catalogue& catalogue_;
  std::map<std::string, OpenTotals, std::less<>> by_name_;
  std::uint64_t launches_ = 0;
};

}  // namespace oclze::recording
