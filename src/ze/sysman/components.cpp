#include "ze/sysman/components.hpp"

#include <algorithm>

#include "device/flags.hpp"

namespace oclze::ze::sysman {
namespace {

constexpr double microseconds_a_second = 1e6;

template <class Properties>
std::optional<std::uint32_t> tile_of(const Reading<Properties>& properties) {
  if (!properties || properties->onSubdevice == 0) return std::nullopt;
  return properties->subdeviceId;
}

template <class Component, class Handle>
OnCard<Component> read_each(Query& query, const Reading<std::vector<Handle>>& handles,
                            Placed<Component> (*read)(Query&, Handle)) {
  if (!handles) return handles.absence();
  std::vector<Placed<Component>> components;
  for (Handle handle : *handles) components.push_back(read(query, handle));
  return components;
}

Placed<FrequencyDomain> read_frequency_domain(Query& query, zes_freq_handle_t handle) {
  using Properties = zes_freq_properties_t;
  using State = zes_freq_state_t;
  const auto properties = OCLZE_SYSMAN_INFO(query, Properties{ZES_STRUCTURE_TYPE_FREQ_PROPERTIES},
                                            zesFrequencyGetProperties, handle);
  const auto range = OCLZE_SYSMAN_INFO(query, zes_freq_range_t(), zesFrequencyGetRange, handle);
  const auto state =
      OCLZE_SYSMAN_INFO(query, State{ZES_STRUCTURE_TYPE_FREQ_STATE}, zesFrequencyGetState, handle);
  const auto number = [](const auto& structure, auto member) {
    return unless_negative<double>(transform(structure, member));
  };
  const auto reasons = [](const State& known) {
    return flag_names(known.throttleReasons,
                      {"ave_pwr_cap", "burst_pwr_cap", "current_limit", "thermal_limit",
                       "psu_alert", "sw_range", "hw_range", "voltage", "thermal", "power"});
  };
  return {tile_of(properties),
          {.kind = name_of(properties, &Properties::type, {"gpu", "memory", "media"}),
           .controllable = flag_of(properties, &Properties::canControl),
           .min_mhz = number(properties, &Properties::min),
           .max_mhz = unless_zero(number(properties, &Properties::max)),
           .min_allowed_mhz = number(range, &zes_freq_range_t::min),
           .max_allowed_mhz = number(range, &zes_freq_range_t::max),
           .actual_mhz = number(state, &State::actual),
           .requested_mhz = number(state, &State::request),
           .efficient_mhz = number(state, &State::efficient),
           .tdp_mhz = number(state, &State::tdp),
           .volts = number(state, &State::currentVoltage),
           .throttle_reasons = transform(state, reasons)}};
}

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
  const zes_power_limit_ext_desc_t initial{ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC};
  auto limits = OCLZE_SYSMAN_LIST(query, initial, zesPowerGetLimitsExt, handle);
  if (limits || limits.absence() != Absence::unsupported) return limits;
  return query.reading(older_power_limits(handle));
}

Placed<PowerDomain> read_power_domain(Query& query, zes_pwr_handle_t handle) {
  using Properties = zes_power_properties_t;
  zes_power_limit_ext_desc_t default_limit{ZES_STRUCTURE_TYPE_POWER_LIMIT_EXT_DESC};
  zes_power_ext_properties_t extension{.stype = ZES_STRUCTURE_TYPE_POWER_EXT_PROPERTIES,
                                       .defaultLimit = &default_limit};
  const Properties initial{ZES_STRUCTURE_TYPE_POWER_PROPERTIES, &extension};
  const auto properties = OCLZE_SYSMAN_INFO(query, initial, zesPowerGetProperties, handle);
  const auto energy =
      OCLZE_SYSMAN_INFO(query, zes_power_energy_counter_t(), zesPowerGetEnergyCounter, handle);
  const auto limits = power_limits(query, handle);
  const auto limit = [&](zes_power_level_t level) -> Reading<double> {
    if (!limits) return limits.absence();
    // Some cards give their peak as a current.
    const auto found = std::ranges::find_if(*limits, [&](const auto& each) {
      return each.level == level && each.enabled != 0 && each.limitUnit == ZES_LIMIT_UNIT_POWER &&
             each.source != ZES_POWER_SOURCE_BATTERY;
    });
    return found == limits->end() ? Absence::unsupported : watts(found->limit);
  };
  return {tile_of(properties),
          {.kind = name_of(transform(properties, [&](const Properties&) { return extension; }),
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

Placed<Firmware> read_firmware(Query& query, zes_firmware_handle_t handle) {
  using Properties = zes_firmware_properties_t;
  const auto properties = OCLZE_SYSMAN_INFO(
      query, Properties{ZES_STRUCTURE_TYPE_FIRMWARE_PROPERTIES}, zesFirmwareGetProperties, handle);
  return {tile_of(properties),
          {.name = text_of(properties, &Properties::name),
           .version = text_of(properties, &Properties::version),
           .flashable = flag_of(properties, &Properties::canControl)}};
}

Placed<MemoryModule> read_memory_module(Query& query, zes_mem_handle_t handle) {
  using Properties = zes_mem_properties_t;
  using State = zes_mem_state_t;
  using Traffic = zes_mem_bandwidth_t;
  const auto properties = OCLZE_SYSMAN_INFO(query, Properties{ZES_STRUCTURE_TYPE_MEM_PROPERTIES},
                                            zesMemoryGetProperties, handle);
  const auto state =
      OCLZE_SYSMAN_INFO(query, State{ZES_STRUCTURE_TYPE_MEM_STATE}, zesMemoryGetState, handle);
  const auto traffic = OCLZE_SYSMAN_INFO(query, Traffic(), zesMemoryGetBandwidth, handle);
  return {
      tile_of(properties),
      {.type = name_of(properties, &Properties::type,
                       {"hbm",    "ddr",    "ddr3",   "ddr4",  "ddr5",   "lpddr", "lpddr3",
                        "lpddr4", "lpddr5", "sram",   "l1",    "l3",     "grf",   "slm",
                        "gddr4",  "gddr5",  "gddr5x", "gddr6", "gddr6x", "gddr7", "lpddr5x",
                        "hbm2",   "ddr2",   "hbm2e",  "hbm3",  "hbm3e",  "hbm4",  "lpddr6"}),
       .location = name_of(properties, &Properties::location, {"system", "device"}),
       .bus_width_bits =
           unless_negative<std::uint32_t>(transform(properties, &Properties::busWidth)),
       .channels = unless_negative<std::uint32_t>(transform(properties, &Properties::numChannels)),
       .physical_bytes = unless_zero(transform(properties, &Properties::physicalSize)),
       .size_bytes = unless_zero(transform(state, &State::size)),
       .free_bytes = transform(state, &State::free),
       .health =
           name_of(state, &State::health, {"unknown", "ok", "degraded", "critical", "replace"}),
       .read_bytes_per_second =
           scaled(query.rate(handle, traffic, &Traffic::readCounter, 0), microseconds_a_second),
       .written_bytes_per_second =
           scaled(query.rate(handle, traffic, &Traffic::writeCounter, 1), microseconds_a_second),
       .max_bytes_per_second = unless_zero(transform(traffic, &Traffic::maxBandwidth))}};
}

constexpr std::initializer_list<const char*> engine_kinds{"all",
                                                          "compute_all",
                                                          "media_all",
                                                          "copy_all",
                                                          "compute_single",
                                                          "render_single",
                                                          "media_decode_single",
                                                          "media_encode_single",
                                                          "copy_single",
                                                          "media_enhancement_single",
                                                          "3d_single",
                                                          "3d_render_compute_all",
                                                          "render_all",
                                                          "3d_all",
                                                          "media_codec_single"};

Placed<EngineGroup> read_engine_group(Query& query, zes_engine_handle_t handle) {
  using Properties = zes_engine_properties_t;
  const auto properties = OCLZE_SYSMAN_INFO(query, Properties{ZES_STRUCTURE_TYPE_ENGINE_PROPERTIES},
                                            zesEngineGetProperties, handle);
  const auto activity =
      OCLZE_SYSMAN_INFO(query, zes_engine_stats_t(), zesEngineGetActivity, handle);
  // The two counters are not read at the same instant, so a busy engine can come out above 1.
  const auto at_most_1 = [](double use) { return std::min(use, 1.0); };
  return {
      tile_of(properties),
      {.kind = name_of(properties, &Properties::type, engine_kinds),
       .use = transform(query.rate(handle, activity, &zes_engine_stats_t::activeTime), at_most_1)}};
}

Placed<FabricPort> read_fabric_port(Query& query, zes_fabric_port_handle_t handle) {
  using Properties = zes_fabric_port_properties_t;
  using State = zes_fabric_port_state_t;
  using Traffic = zes_fabric_port_throughput_t;
  using Id = zes_fabric_port_id_t;
  const auto properties =
      OCLZE_SYSMAN_INFO(query, Properties{ZES_STRUCTURE_TYPE_FABRIC_PORT_PROPERTIES},
                        zesFabricPortGetProperties, handle);
  const auto state = OCLZE_SYSMAN_INFO(query, State{ZES_STRUCTURE_TYPE_FABRIC_PORT_STATE},
                                       zesFabricPortGetState, handle);
  const auto traffic = OCLZE_SYSMAN_INFO(query, Traffic(), zesFabricPortGetThroughput, handle);
  const auto id = transform(properties, &Properties::portId);
  const auto speed = [&](zes_fabric_port_speed_t State::*direction) {
    return unless_negative<std::uint64_t>(
        transform(transform(state, direction), &zes_fabric_port_speed_t::bitRate));
  };
  return {
      tile_of(properties),
      {.model = text_of(properties, &Properties::model),
       .fabric_id = transform(id, &Id::fabricId),
       .attach_id = transform(id, &Id::attachId),
       .number = transform(id, [](const Id& known) -> std::uint32_t { return known.portNumber; }),
       .status =
           name_of(state, &State::status, {"unknown", "healthy", "degraded", "failed", "disabled"}),
       .receive_bits_per_second = speed(&State::rxSpeed),
       .send_bits_per_second = speed(&State::txSpeed),
       .received_bytes_per_second =
           scaled(query.rate(handle, traffic, &Traffic::rxCounter, 0), microseconds_a_second),
       .sent_bytes_per_second =
           scaled(query.rate(handle, traffic, &Traffic::txCounter, 1), microseconds_a_second)}};
}

Placed<Fan> read_fan(Query& query, zes_fan_handle_t handle) {
  using Properties = zes_fan_properties_t;
  const auto properties = OCLZE_SYSMAN_INFO(query, Properties{ZES_STRUCTURE_TYPE_FAN_PROPERTIES},
                                            zesFanGetProperties, handle);
  const auto speed = [&](zes_fan_speed_units_t units) {
    return unless_negative<std::uint32_t>(
        OCLZE_SYSMAN_INFO(query, std::int32_t{-1}, zesFanGetState, handle, units));
  };
  return {tile_of(properties),
          {.controllable = flag_of(properties, &Properties::canControl),
           .max_rpm = unless_negative<std::uint32_t>(transform(properties, &Properties::maxRPM)),
           .max_table_points =
               unless_negative<std::uint32_t>(transform(properties, &Properties::maxPoints)),
           .rpm = speed(ZES_FAN_SPEED_UNITS_RPM),
           .percent = speed(ZES_FAN_SPEED_UNITS_PERCENT)}};
}

Placed<TemperatureSensor> read_temperature_sensor(Query& query, zes_temp_handle_t handle) {
  using Properties = zes_temp_properties_t;
  const auto properties = OCLZE_SYSMAN_INFO(query, Properties{ZES_STRUCTURE_TYPE_TEMP_PROPERTIES},
                                            zesTemperatureGetProperties, handle);
  return {tile_of(properties),
          {.kind = name_of(properties, &Properties::type,
                           {"global", "gpu", "memory", "global_min", "gpu_min", "memory_min",
                            "gpu_board", "gpu_board_min", "voltage_regulator"}),
           .max_celsius = unless_zero(
               unless_negative<double>(transform(properties, &Properties::maxTemperature))),
           .celsius = OCLZE_SYSMAN_INFO(query, 0.0, zesTemperatureGetState, handle)}};
}

}  // namespace

OnCard<FrequencyDomain> frequency_domains(Query& query, zes_device_handle_t card) {
  return read_each(
      query, OCLZE_SYSMAN_LIST(query, zes_freq_handle_t(), zesDeviceEnumFrequencyDomains, card),
      read_frequency_domain);
}

OnCard<PowerDomain> power_domains(Query& query, zes_device_handle_t card) {
  return read_each(query,
                   OCLZE_SYSMAN_LIST(query, zes_pwr_handle_t(), zesDeviceEnumPowerDomains, card),
                   read_power_domain);
}

OnCard<Firmware> firmware(Query& query, zes_device_handle_t card) {
  return read_each(query,
                   OCLZE_SYSMAN_LIST(query, zes_firmware_handle_t(), zesDeviceEnumFirmwares, card),
                   read_firmware);
}

OnCard<MemoryModule> memory_modules(Query& query, zes_device_handle_t card) {
  return read_each(query,
                   OCLZE_SYSMAN_LIST(query, zes_mem_handle_t(), zesDeviceEnumMemoryModules, card),
                   read_memory_module);
}

OnCard<EngineGroup> engine_groups(Query& query, zes_device_handle_t card) {
  auto groups = read_each(
      query, OCLZE_SYSMAN_LIST(query, zes_engine_handle_t(), zesDeviceEnumEngineGroups, card),
      read_engine_group);
  if (!groups) return groups;
  std::ranges::stable_sort(*groups, {}, [](const Placed<EngineGroup>& group) {
    return std::ranges::find(engine_kinds, group.component.kind.value_or(""));
  });
  return groups;
}

OnCard<FabricPort> fabric_ports(Query& query, zes_device_handle_t card) {
  return read_each(
      query, OCLZE_SYSMAN_LIST(query, zes_fabric_port_handle_t(), zesDeviceEnumFabricPorts, card),
      read_fabric_port);
}

OnCard<Fan> fans(Query& query, zes_device_handle_t card) {
  return read_each(query, OCLZE_SYSMAN_LIST(query, zes_fan_handle_t(), zesDeviceEnumFans, card),
                   read_fan);
}

OnCard<TemperatureSensor> temperature_sensors(Query& query, zes_device_handle_t card) {
  return read_each(
      query, OCLZE_SYSMAN_LIST(query, zes_temp_handle_t(), zesDeviceEnumTemperatureSensors, card),
      read_temperature_sensor);
}

}  // namespace oclze::ze::sysman
