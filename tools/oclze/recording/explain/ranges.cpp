#include "recording/explain/ranges.hpp"

#include <algorithm>

namespace oclze::recording {

RangeCounter::OpenTotals& RangeCounter::totals_of(std::string_view name) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
  return by_name_[std::string(by_name_.size() < most_names ? name : "[other ranges]")];
}

trace::CommandSink RangeCounter::sink_for(const trace::Site& site) {
  const Variant* variant = catalogue_.variant_of(site).get();
  if (variant == nullptr || site.tile) return {};
  return [this, variant](const trace::Command& command) {
    ++launches_;
    for (const std::string& name : command.ranges) {
      OpenTotals& totals = totals_of(name);
      if (std::exchange(totals.last_launch, launches_) == launches_) continue;
      Launches& launches = totals.by_variant[variant];
      ++launches.count;
      launches.passed_over += command.pick == Pick::passed_over ? 1 : 0;
      if (command.state != trace::State::timed) continue;
      ++launches.timed;
      launches.timed_ns += command.times.end_ns - command.times.start_ns;
    }
  };
}

void RangeCounter::on_event(std::uint32_t /*thread*/, const trace::Event& event) {
  const auto* range = std::get_if<trace::NamedRange>(&event);
  if (range == nullptr) return;
  OpenTotals& totals = totals_of(range->name);
  ++totals.count;
  if (!range->is_within_namesake) totals.host_ns += range->end_ns - range->start_ns;
}

KernelInRange RangeCounter::close(const Launches& launches, const Row& row) {
  KernelInRange kernel{row.label(), launches.count};
  if (launches.timed > 0) kernel.device_ns = launches.timed_ns;
  // Each launch that was passed over gets an equal part of what the row estimates for all of them.
  if (const auto& estimate = row.stats.estimate; estimate && launches.passed_over > 0) {
    const double share =
        static_cast<double>(launches.passed_over) / static_cast<double>(estimate->passed_over);
    kernel.device_ns = launches.timed_ns + static_cast<std::uint64_t>(
                                               share * static_cast<double>(row.passed_over_ns()));
  }
  return kernel;
}

std::vector<RangeTotals> RangeCounter::finish(const Summary& summary) && {
  const auto rows = summary.rows_by_variant();
  std::vector<RangeTotals> list;
  list.reserve(by_name_.size());
  for (const auto& [name, open] : by_name_) {
    RangeTotals totals{name, open.count, open.host_ns};
    if (open.by_variant.empty()) totals.device_ns = 0;
    for (const auto& [variant, launches] : open.by_variant) {
      const KernelInRange& kernel = totals.kernels.emplace_back(close(launches, *rows.at(variant)));
      totals.launches += kernel.launches;
      totals.is_estimate |= launches.passed_over > 0;
      if (kernel.device_ns) totals.device_ns = totals.device_ns.value_or(0) + *kernel.device_ns;
    }
    std::ranges::sort(totals.kernels, [](const KernelInRange& a, const KernelInRange& b) {
      return std::tie(b.device_ns, b.launches, a.label) <
             std::tie(a.device_ns, a.launches, b.label);
    });
    list.push_back(std::move(totals));
  }
  std::ranges::stable_sort(list, std::greater(), [](const RangeTotals& totals) {
    return std::tuple(totals.device_ns.value_or(0), totals.launches, totals.host_ns);
  });
  return list;
}

}  // namespace oclze::recording
