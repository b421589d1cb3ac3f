#include "ze/metric_groups.hpp"

#include "base/text.hpp"
#include "ze/info.hpp"

namespace oclze::ze {
namespace {

Result<std::vector<MetricInfo>> metrics_in(const Dispatch& ze, zet_metric_group_handle_t group) {
  const auto handles = OCLZE_TRY(OCLZE_ZE_LIST(zet_metric_handle_t(), ze, zetMetricGet, group));
  std::vector<MetricInfo> metrics;
  for (zet_metric_handle_t handle : handles) {
    const zet_metric_properties_t initial{ZET_STRUCTURE_TYPE_METRIC_PROPERTIES};
    const auto metric = OCLZE_TRY(OCLZE_ZE_INFO(initial, ze, zetMetricGetProperties, handle));
    metrics.push_back(
        {text_in(metric.name), text_in(metric.description), text_in(metric.resultUnits)});
  }
  return metrics;
}

/// Each with no metric chosen yet.
Result<std::vector<MetricChoice>> query_groups(const Dispatch& ze, ze_device_handle_t device) {
  constexpr const char* none =
      "the device has no metrics for launches (they need ZET_ENABLE_METRICS=1 when the program "
      "starts, and Intel's metrics libraries)";
  OCLZE_TRY(require(device, "device"));
  auto handles = OCLZE_ZE_LIST(zet_metric_group_handle_t(), ze, zetMetricGroupGet, device);
  if (!handles) {
    Error error = in_context(none, std::move(handles).error());
    error.kind = ErrorKind::unsupported;
    return error;
  }

  std::vector<MetricChoice> groups;
  for (zet_metric_group_handle_t handle : *handles) {
    const zet_metric_group_properties_t initial{ZET_STRUCTURE_TYPE_METRIC_GROUP_PROPERTIES};
    const auto group = OCLZE_TRY(OCLZE_ZE_INFO(initial, ze, zetMetricGroupGetProperties, handle));
    // Intel lists each group twice; the other one is for sampling at intervals.
    if ((group.samplingType & ZET_METRIC_GROUP_SAMPLING_TYPE_FLAG_EVENT_BASED) == 0) continue;
    auto metrics = OCLZE_TRY(metrics_in(ze, handle));
    groups.push_back(
        {handle, {text_in(group.name), text_in(group.description), std::move(metrics)}});
  }
  if (groups.empty()) return make_error(ErrorKind::unsupported, "{}", none);
  return groups;
}

std::optional<std::size_t> index_of(const std::string& name, const MetricGroupInfo& group) {
  const auto found = std::ranges::find(group.metrics, name, &MetricInfo::name);
  if (found == group.metrics.end()) return std::nullopt;
  return static_cast<std::size_t>(found - group.metrics.begin());
}

Error explain_no_group(const std::vector<MetricChoice>& groups,
                       const std::vector<std::string>& names) {
  std::vector<std::string> places;
  for (const auto& name : names) {
    std::vector<std::string> homes;
    for (const auto& candidate : groups) {
      if (index_of(name, candidate.group)) homes.push_back(candidate.group.name);
    }
    if (homes.empty()) {
      return make_error(ErrorKind::invalid_argument, "no metric '{}'; metric_groups() lists them",
                        name);
    }
    places.push_back(fmt::format("{} is in {}", name, join(homes, ", ")));
  }
  return make_error(ErrorKind::invalid_argument, "no one group has all the metrics: {}",
                    join(places, "; "));
}

}  // namespace

Result<MetricChoice> choose_metrics(const Dispatch& ze, ze_device_handle_t device,
                                    const std::vector<std::string>& names, std::string_view group) {
  auto groups = OCLZE_TRY(query_groups(ze, device));
  if (!group.empty()) {
    std::erase_if(groups, [&](const MetricChoice& other) { return other.group.name != group; });
    if (groups.empty()) {
      return make_error(ErrorKind::invalid_argument,
                        "no metric group '{}'; metric_groups() lists them", group);
    }
  }
  for (MetricChoice& candidate : groups) {
    for (const auto& name : names) {
      if (const auto index = index_of(name, candidate.group)) candidate.indices.push_back(*index);
    }
    if (candidate.indices.size() == names.size()) return std::move(candidate);
  }
  return explain_no_group(groups, names);
}

Result<std::vector<MetricGroupInfo>> metric_groups(ze_device_handle_t device) {
  return with_loader([&](const Dispatch& ze) -> Result<std::vector<MetricGroupInfo>> {
    auto groups = OCLZE_TRY(query_groups(ze, device));
    std::vector<MetricGroupInfo> described(groups.size());
    std::ranges::transform(groups, described.begin(), &MetricChoice::group);
    return described;
  });
}

}  // namespace oclze::ze
