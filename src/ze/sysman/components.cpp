#include "ze/sysman/components.hpp"

#include <algorithm>

#include "device/flags.hpp"

namespace oclze::ze::sysman {
namespace {

Placed<FrequencyDomain> read_frequency_domain(Query& query, zes_freq_handle_t handle) {
  using Properties = zes_freq_properties_t;
  using State = zes_freq_state_t;
  const auto properties = OCLZE_SYSMAN_PROPERTIES(
      query, Properties{ZES_STRUCTURE_TYPE_FREQ_PROPERTIES}, zesFrequencyGetProperties, handle);
  const auto range = query.detail == Detail::load ? Absence::not_asked
                                                  : OCLZE_SYSMAN_INFO(query, zes_freq_range_t(),
                                                                      zesFrequencyGetRange, handle);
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

Placed<Firmware> read_firmware(Query& query, zes_firmware_handle_t handle) {
  using Properties = zes_firmware_properties_t;
  const auto properties = OCLZE_SYSMAN_PROPERTIES(
      query, Properties{ZES_STRUCTURE_TYPE_FIRMWARE_PROPERTIES}, zesFirmwareGetProperties, handle);
  return {tile_of(properties),
          {.name = text_of(properties, &Properties::name),
           .version = text_of(properties, &Properties::version),
           .flashable = flag_of(properties, &Properties::canControl)}};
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
  const auto properties = OCLZE_SYSMAN_PROPERTIES(
      query, Properties{ZES_STRUCTURE_TYPE_ENGINE_PROPERTIES}, zesEngineGetProperties, handle);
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
      OCLZE_SYSMAN_PROPERTIES(query, Properties{ZES_STRUCTURE_TYPE_FABRIC_PORT_PROPERTIES},
                              zesFabricPortGetProperties, handle);
  const auto state = OCLZE_SYSMAN_INFO(query, State{ZES_STRUCTURE_TYPE_FABRIC_PORT_STATE},
                                       zesFabricPortGetState, handle);
  const auto traffic =
      query.detail == Detail::load
          ? Absence::not_asked
          : OCLZE_SYSMAN_INFO(query, Traffic(), zesFabricPortGetThroughput, handle);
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
       .receive_link_bits_per_second = speed(&State::rxSpeed),
       .send_link_bits_per_second = speed(&State::txSpeed),
       .received_bytes_per_second =
           scaled(query.rate(handle, traffic, &Traffic::rxCounter, 0), microseconds_a_second),
       .sent_bytes_per_second =
           scaled(query.rate(handle, traffic, &Traffic::txCounter, 1), microseconds_a_second)}};
}

Placed<Fan> read_fan(Query& query, zes_fan_handle_t handle) {
  using Properties = zes_fan_properties_t;
  const auto properties = OCLZE_SYSMAN_PROPERTIES(
      query, Properties{ZES_STRUCTURE_TYPE_FAN_PROPERTIES}, zesFanGetProperties, handle);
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
  const auto properties = OCLZE_SYSMAN_PROPERTIES(
      query, Properties{ZES_STRUCTURE_TYPE_TEMP_PROPERTIES}, zesTemperatureGetProperties, handle);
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

OnCard<Firmware> firmware(Query& query, zes_device_handle_t card) {
  return read_each(query,
                   OCLZE_SYSMAN_LIST(query, zes_firmware_handle_t(), zesDeviceEnumFirmwares, card),
                   read_firmware);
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
