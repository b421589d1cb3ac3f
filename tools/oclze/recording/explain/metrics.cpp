#include "recording/explain/metrics.hpp"

#include <algorithm>
#include <bit>

namespace oclze::recording {

void MetricCounter::on_event(std::uint32_t /*thread*/, const trace::Event& event) {
  const auto* metric = std::get_if<trace::Metric>(&event);
  if (metric == nullptr) return;
  const auto value = std::bit_cast<double>(metric->value);
  const std::string name(metric->name);
  MetricTotals& totals = metrics_[{std::string(metric->kernel), metric->input}][name];
  if (totals.launches == 0) totals = {"", name, std::string(metric->units), 0, 0, value, value};
  ++totals.launches;
  totals.sum += value;
  totals.least = std::min(totals.least, value);
  totals.most = std::max(totals.most, value);
}

std::vector<MetricTotals> MetricCounter::finish(const Summary& summary) && {
  std::vector<MetricTotals> list;
  for (const Row& row : summary.rows) {
    if (!row.variant) continue;
    const auto& input = row.variant->input;
    const auto found = metrics_.extract({row.symbol, input ? input->hash : 0});
    if (!found) continue;
    for (const auto& [name, totals] : found.mapped())
      list.emplace_back(totals).kernel = row.label();
  }
  return list;
}

}  // namespace oclze::recording
