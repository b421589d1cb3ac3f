#include "ze/metric_queries.hpp"

#include <map>
#include <span>

#include <oclze/bytes.hpp>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "ze/discovery.hpp"
#include "ze/info.hpp"

namespace oclze::ze {
namespace {

struct Place {
  ze_context_handle_t context;
  ze_device_handle_t device;
  ze_device_handle_t root;

  /// A GPU's group is that of each of its tiles, but two tiles may differ.
  bool overlaps(const Place& other) const {
    return device == other.device || device == other.root || root == other.device;
  }
};

/// Activating a group deactivates the one before. Intel's driver does that whatever the context, so
/// all of a device's lists must agree on one.
struct ActiveGroups {
  struct Use {
    Place place;
    zet_metric_group_handle_t group;
    std::string name;
    std::size_t sessions = 0;
  };
  ForkSafeMutex mutex;
  std::map<ze_device_handle_t, Use> by_device;
};

void release_group(const Dispatch& ze, const Place& place) {
  auto& active = immortal<ActiveGroups>();
  const std::lock_guard lock(active.mutex);
  if (--active.by_device[place.device].sessions > 0) return;
  active.by_device.erase(place.device);
  ze.zetContextActivateMetricGroups(place.context, place.device, 0, nullptr);
}

Result<void> acquire_group(const Dispatch& ze, const Place& place, const MetricChoice& choice) {
  auto& active = immortal<ActiveGroups>();
  const std::lock_guard lock(active.mutex);
  for (const auto& [device, use] : active.by_device) {
    if (!place.overlaps(use.place) || (device == place.device && use.group == choice.handle))
      continue;
    return make_error(
        ErrorKind::invalid_argument,
        "the device is still measuring the group {}, for a list or an unfinished launch", use.name);
  }
  zet_metric_group_handle_t group = choice.handle;
  OCLZE_TRY(
      OCLZE_ZE_CALL(ze, zetContextActivateMetricGroups, place.context, place.device, 1, &group));
  ++active.by_device.try_emplace(place.device, ActiveGroups::Use{place, group, choice.group.name})
        .first->second.sessions;
  return {};
}

/// Every metric of a group, for one tile after another.
struct Values {
  std::vector<std::uint32_t> counts;
  std::vector<zet_typed_value_t> values;
};

Result<Values> calculate(const Dispatch& ze, zet_metric_group_handle_t group, const Bytes& raw) {
  constexpr auto type = ZET_METRIC_GROUP_CALCULATION_TYPE_METRIC_VALUES;
  std::uint32_t sets = 0;
  std::uint32_t total = 0;
  const auto by_tile = [&](std::uint32_t* counts, zet_typed_value_t* values) {
    return OCLZE_ZE_CALL(ze, zetMetricGroupCalculateMultipleMetricValuesExp, group, type,
                         raw.size(), raw.data(), &sets, &total, counts, values);
  };
  // Only the experimental call takes the data of several tiles, but not every driver has it.
  if (by_tile(nullptr, nullptr)) {
    Values result{std::vector<std::uint32_t>(sets), std::vector<zet_typed_value_t>(total)};
    OCLZE_TRY(by_tile(result.counts.data(), result.values.data()));
    return result;
  }
  auto values =
      OCLZE_TRY(OCLZE_ZE_LIST(zet_typed_value_t(), ze, zetMetricGroupCalculateMetricValues, group,
                              type, raw.size(), raw.data()));
  return Values{{static_cast<std::uint32_t>(values.size())}, std::move(values)};
}

Result<std::variant<std::uint64_t, double>> number_in(const zet_typed_value_t& typed) {
  switch (typed.type) {
    case ZET_VALUE_TYPE_UINT32: return std::uint64_t{typed.value.ui32};
    case ZET_VALUE_TYPE_UINT64: return typed.value.ui64;
    case ZET_VALUE_TYPE_BOOL8: return std::uint64_t{typed.value.b8};
    case ZET_VALUE_TYPE_FLOAT32: return double{typed.value.fp32};
    case ZET_VALUE_TYPE_FLOAT64: return typed.value.fp64;
    default:
      return make_error(ErrorKind::unsupported, "a metric has the unknown value type {}",
                        static_cast<int>(typed.type));
  }
}

}  // namespace

Result<std::shared_ptr<MetricSession>> MetricSession::start(const Dispatch& ze,
                                                            ze_context_handle_t context,
                                                            ze_device_handle_t device,
                                                            MetricChoice choice) {
  auto session = std::make_shared<MetricSession>();
  const auto location = OCLZE_TRY(locate(ze, device));
  const Place place{context, device, location.root};
  OCLZE_TRY(acquire_group(ze, place, choice));
  session->activation_ = {nullptr, [&ze, place](const void*) { release_group(ze, place); }};
  session->queries_ =
      std::make_shared<Pool<MetricQueries>>(MetricQueries{ze, context, device, choice.handle});
  session->choice_ = std::move(choice);
  // A lack of permission shows only now. Better here than in every record.
  OCLZE_TRY(session->queries_->lend());
  return session;
}

Result<std::vector<MetricValue>> MetricSession::read(zet_metric_query_handle_t query) const {
  const Dispatch& ze = queries_->kind().ze;
  const auto raw = OCLZE_TRY(OCLZE_ZE_BYTES(std::uint8_t(), ze, zetMetricQueryGetData, query));
  const Values all = OCLZE_TRY(calculate(ze, choice_.handle, raw));

  std::vector<MetricValue> chosen;
  std::span<const zet_typed_value_t> rest = all.values;
  for (std::uint32_t tile = 0; tile < all.counts.size(); ++tile) {
    const std::size_t count = std::min<std::size_t>(all.counts[tile], rest.size());
    for (const std::size_t index : choice_.indices) {
      if (index >= count) continue;
      const MetricInfo& metric = choice_.group.metrics[index];
      const auto number = OCLZE_TRY(number_in(rest[index]));
      chosen.push_back({metric.name, metric.units, number});
      if (all.counts.size() > 1) chosen.back().tile = tile;
    }
    rest = rest.subspan(count);
  }
  if (chosen.empty()) return make_error(ErrorKind::driver, "the driver gave no metric values");
  return chosen;
}

}  // namespace oclze::ze
