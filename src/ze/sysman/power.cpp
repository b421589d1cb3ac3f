#include <algorithm>

#include "ze/sysman/components.hpp"

namespace oclze::ze::sysman {
namespace {

Reading<double> watts(const Reading<std::int32_t>& milliwatts) {
  return transform(unless_negative<double>(milliwatts), [](double known) { return known / 1000; });
}

/// From the call that the specification has deprecated, in the terms of the one that replaces it.
Result<std::vector<zes_power_limit_ext_desc_t>> older_power_limits(zes_pwr_handle_t handle) {
  zes_power_sustained_limit_t sustained{};
  zes_power_burst_limit_t burst{};
  zes_power_peak_limit_t peak{.powerAC = -1};
  OCLZE_TRY(OCLZE_ZE_CALL(dispatch(), zesPowerGetLimits, handle, &sustained, &burst, &peak));
  const auto limit = [](zes_power_level_t level, ze_bool_t enabled, std::int32_t milliwatts) {
    return zes_power_limit_ext_desc_t{
        .level = level, .limitUnit = ZES_LIMIT_UNIT_POWER, .enabled = enabled, .limit = milliwatts};
  };
  return std::vector{limit(ZES_POWER_LEVEL_SUSTAINED, sustained.enabled, sustained.power),
                     limit(ZES_POWER_LEVEL_BURST, burst.enabled, burst.power),
                     limit(ZES_POWER_LEVEL_PEAK, 1, peak.powerAC)};
}

Reading<std::vector<zes_power_limit_ext_desc_t>> power_limits(Query& query,
                                                              zes_pwr_handle_t handle) {
  if (query.detail == Detail::load) return Absence::not_asked;
  // Intel's Linux driver lists the limits that are in force, and leaves `enabled` as it finds it.
  const zes_power_limit_ext_desc_t initial{.stype = ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC,
                                           .enabled = 1};
  auto limits = OCLZE_SYSMAN_LIST(query, initial, zesPowerGetLimitsExt, handle);
  if (limits || limits.absence() != Absence::unsupported) return limits;
  return query.reading(older_power_limits(handle));
}

struct PowerProperties : zes_power_properties_t {
  zes_power_ext_properties_t extension;
};

Result<PowerProperties> power_properties(zes_pwr_handle_t handle) {
  zes_power_limit_ext_desc_t default_limit{ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC};
  zes_power_ext_properties_t extension{.stype = ZES_STRUCTURE_TYPE_POWER_EXT_PROPERTIES,
                                       .defaultLimit = &default_limit};
  const auto ask = [&](void* chain) {
    const zes_power_properties_t initial{ZES_STRUCTURE_TYPE_POWER_PROPERTIES, chain};
    return OCLZE_ZE_INFO(initial, dispatch(), zesPowerGetProperties, handle);
  };
  auto properties = ask(&extension);
  // Some of Intel's drivers refuse the whole call for the extension's sake.
  if (!properties && absence_of(properties.error()) == Absence::unsupported)
    properties = ask(nullptr);
  if (!properties) return properties.error();
  properties->pNext = extension.defaultLimit = nullptr;
  return PowerProperties{*properties, extension};
}

Placed<PowerDomain> read_power_domain(Query& query, zes_pwr_handle_t handle) {
  using Properties = zes_power_properties_t;
  const auto extended =
      query.remembered(handle, [&] { return query.reading(power_properties(handle)); });
  const auto properties = transform(extended, [](const Properties& base) { return base; });
  const auto energy =
      OCLZE_SYSMAN_INFO(query, zes_power_energy_counter_t(), zesPowerGetEnergyCounter, handle);
  const auto limits = power_limits(query, handle);
  const auto limit = [&](zes_power_level_t level) -> Reading<double> {
    if (!limits) return limits.absence();
    // Some cards give their peak as a current.
    const auto found = std::ranges::find_if(*limits, [&](const auto& each) {
      return each.level == level && each.enabled != 0 && each.limit != 0 &&
             each.limitUnit == ZES_LIMIT_UNIT_POWER && each.source != ZES_POWER_SOURCE_BATTERY;
    });
    return found == limits->end() ? Absence::unsupported : watts(found->limit);
  };
  return {tile_of(properties),
          {.kind = name_of(transform(extended, &PowerProperties::extension),
                           &zes_power_ext_properties_t::domain,
                           {"unknown", "card", "package", "stack", "memory", "gpu"}),
           .controllable = flag_of(properties, &Properties::canControl),
           .has_energy_threshold = flag_of(properties, &Properties::isEnergyThresholdSupported),
           .default_limit_watts = watts(transform(properties, &Properties::defaultLimit)),
           .min_limit_watts = watts(transform(properties, &Properties::minLimit)),
           .max_limit_watts = watts(transform(properties, &Properties::maxLimit)),
           .sustained_limit_watts = limit(ZES_POWER_LEVEL_SUSTAINED),
           .burst_limit_watts = limit(ZES_POWER_LEVEL_BURST),
           .peak_limit_watts = limit(ZES_POWER_LEVEL_PEAK),
           // Microjoules a microsecond.
           .watts = query.rate(handle, energy, &zes_power_energy_counter_t::energy)}};
}

}  // namespace

OnCard<PowerDomain> power_domains(Query& query, zes_device_handle_t card) {
  return read_each(query,
                   OCLZE_SYSMAN_LIST(query, zes_pwr_handle_t(), zesDeviceEnumPowerDomains, card),
                   read_power_domain);
}

}  // namespace oclze::ze::sysman
