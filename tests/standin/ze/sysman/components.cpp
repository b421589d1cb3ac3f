#include <tuple>

#include <level_zero/zes_ddi.h>

#include "standin/ze/sysman/card.hpp"

namespace standin::ze {
namespace {

constexpr std::uint64_t gibibyte = 1 << 30;

Component& component(void* handle) { return *static_cast<Component*>(handle); }

/// Clears the properties, and says where the component is.
template <class Properties>
Properties& placed(void* handle, Properties* properties) {
  auto& out = cleared(properties);
  out.onSubdevice = component(handle).tile ? 1 : 0;
  out.subdeviceId = component(handle).tile.value_or(0);
  return out;
}

/// As bytes, since it may be outside the enumeration.
template <class Enum>
void set_type(Enum& type, void* handle) {
  std::memcpy(&type, &component(handle).type, sizeof type);
}

ze_result_t zesFrequencyGetProperties(zes_freq_handle_t handle, zes_freq_properties_t* properties) {
  STANDIN_ENTER_SYSMAN();
  auto& out = placed(handle, properties);
  set_type(out.type, handle);
  out.canControl = 1;
  out.min = 300;
  out.max = 1600;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesFrequencyGetRange(zes_freq_handle_t /*handle*/, zes_freq_range_t* range) {
  STANDIN_ENTER_SYSMAN();
  *range = {400, -1};
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesFrequencyGetState(zes_freq_handle_t handle, zes_freq_state_t* state) {
  STANDIN_ENTER_SYSMAN();
  auto& out = cleared(state);
  out.currentVoltage = component(handle).tile ? -1 : 0.9;
  out.request = 1500;
  out.tdp = 1550;
  out.efficient = 600;
  out.actual = script().sysman.knows_frequency ? now(component(handle).level) : -1;
  if (component(handle).tile == 0U)
    out.throttleReasons = ZES_FREQ_THROTTLE_REASON_FLAG_THERMAL_LIMIT;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesPowerGetProperties(zes_pwr_handle_t handle, zes_power_properties_t* properties) {
  STANDIN_ENTER_SYSMAN();
  auto& out = placed(handle, properties);
  out.canControl = 1;
  out.defaultLimit = component(handle).tile ? -1 : 225'500;
  out.minLimit = -1;
  out.maxLimit = 300'000;
  auto* extension = static_cast<zes_power_ext_properties_t*>(out.pNext);
  if (extension != nullptr && extension->stype == ZES_STRUCTURE_TYPE_POWER_EXT_PROPERTIES) {
    if (!script().sysman.has_power_extension) return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
    set_type(extension->domain, handle);
  }
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesPowerGetEnergyCounter(zes_pwr_handle_t handle, zes_power_energy_counter_t* energy) {
  STANDIN_ENTER_SYSMAN();
  energy->energy = component(handle).first.advance(component(handle).level);
  energy->timestamp = component(handle).first.timestamp;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesPowerGetLimits(zes_pwr_handle_t /*handle*/, zes_power_sustained_limit_t* sustained,
                              zes_power_burst_limit_t* burst, zes_power_peak_limit_t* peak) {
  STANDIN_ENTER_SYSMAN();
  if (sustained != nullptr) *sustained = {1, 200'000, 28'000};
  if (burst != nullptr) *burst = {0, 250'000};
  if (peak != nullptr) *peak = {400'000, -1};
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesPowerGetLimitsExt(zes_pwr_handle_t /*handle*/, uint32_t* count,
                                 zes_power_limit_ext_desc_t* list) {
  STANDIN_ENTER_SYSMAN();
  constexpr std::array limits{std::tuple(ZES_POWER_LEVEL_PEAK, ZES_LIMIT_UNIT_CURRENT, 30'000),
                              std::tuple(ZES_POWER_LEVEL_BURST, ZES_LIMIT_UNIT_POWER, 0),
                              std::tuple(ZES_POWER_LEVEL_SUSTAINED, ZES_LIMIT_UNIT_POWER, 200'000)};
  // As Intel's Linux driver does, it leaves `enabled` alone.
  for (std::size_t i = 0; list != nullptr && i < std::min<std::size_t>(*count, limits.size());
       ++i) {
    std::tie(list[i].level, list[i].limitUnit, list[i].limit) = limits.at(i);
  }
  *count = *count == 0 ? limits.size() : std::min<uint32_t>(*count, limits.size());
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesFirmwareGetProperties(zes_firmware_handle_t handle,
                                     zes_firmware_properties_t* properties) {
  STANDIN_ENTER_SYSMAN();
  set_text(placed(handle, properties).name, "GSC");
  set_text(properties->version, "F-2.7");
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesMemoryGetProperties(zes_mem_handle_t handle, zes_mem_properties_t* properties) {
  STANDIN_ENTER_SYSMAN();
  auto& out = placed(handle, properties);
  set_type(out.type, handle);
  out.location = script().sysman.integrated ? ZES_MEM_LOC_SYSTEM : ZES_MEM_LOC_DEVICE;
  if (script().sysman.integrated) out.type = ZES_MEM_TYPE_FORCE_UINT32;
  out.physicalSize = component(handle).tile ? 0 : 8 * gibibyte;
  out.busWidth = 128;
  out.numChannels = -1;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesMemoryGetState(zes_mem_handle_t handle, zes_mem_state_t* state) {
  STANDIN_ENTER_SYSMAN();
  cleared(state).health = ZES_MEM_HEALTH_OK;
  state->size = 8 * gibibyte;
  state->free = state->size - static_cast<uint64_t>(now(component(handle).level) * gibibyte);
  if (script().sysman.hides_memory_use) state->free = state->size;
  if (script().sysman.integrated) *state = {.free = gibibyte, .size = 5 * gibibyte};
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesMemoryGetBandwidth(zes_mem_handle_t handle, zes_mem_bandwidth_t* traffic) {
  STANDIN_ENTER_SYSMAN();
  traffic->readCounter = component(handle).first.advance(4000);
  traffic->writeCounter = component(handle).second.advance(1000);
  traffic->timestamp = component(handle).first.timestamp;
  traffic->maxBandwidth = 500'000'000'000;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesEngineGetProperties(zes_engine_handle_t handle,
                                   zes_engine_properties_t* properties) {
  STANDIN_ENTER_SYSMAN();
  set_type(placed(handle, properties).type, handle);
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesEngineGetActivity(zes_engine_handle_t handle, zes_engine_stats_t* activity) {
  STANDIN_ENTER_SYSMAN();
  activity->activeTime = component(handle).first.advance(component(handle).level);
  activity->timestamp = component(handle).first.timestamp;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesFabricPortGetProperties(zes_fabric_port_handle_t handle,
                                       zes_fabric_port_properties_t* properties) {
  STANDIN_ENTER_SYSMAN();
  set_text(placed(handle, properties).model, "XeLink");
  properties->portId = {77, properties->subdeviceId, 5};
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesFabricPortGetState(zes_fabric_port_handle_t /*handle*/,
                                  zes_fabric_port_state_t* state) {
  STANDIN_ENTER_SYSMAN();
  cleared(state).status = ZES_FABRIC_PORT_STATUS_HEALTHY;
  state->rxSpeed = {53'000'000'000, 4};
  state->txSpeed = {-1, -1};
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesFabricPortGetThroughput(zes_fabric_port_handle_t handle,
                                       zes_fabric_port_throughput_t* traffic) {
  STANDIN_ENTER_SYSMAN();
  traffic->rxCounter = component(handle).first.advance(30);
  traffic->txCounter = component(handle).second.advance(20);
  traffic->timestamp = component(handle).first.timestamp;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesFanGetProperties(zes_fan_handle_t handle, zes_fan_properties_t* properties) {
  STANDIN_ENTER_SYSMAN();
  placed(handle, properties).maxRPM = 3000;
  properties->maxPoints = -1;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesFanGetState(zes_fan_handle_t /*handle*/, zes_fan_speed_units_t units,
                           int32_t* speed) {
  STANDIN_ENTER_SYSMAN();
  *speed = units == ZES_FAN_SPEED_UNITS_RPM ? 1500 : 50;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesTemperatureGetProperties(zes_temp_handle_t handle,
                                        zes_temp_properties_t* properties) {
  STANDIN_ENTER_SYSMAN();
  set_type(placed(handle, properties).type, handle);
  properties->maxTemperature = 100;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesTemperatureGetState(zes_temp_handle_t handle, double* celsius) {
  STANDIN_ENTER_SYSMAN();
  *celsius = now(component(handle).level);
  return ZE_RESULT_SUCCESS;
}

}  // namespace
}  // namespace standin::ze

STANDIN_TABLE(zesGetFrequencyProcAddrTable, zes_frequency_dditable_t) {
  table.pfnGetProperties = standin::ze::zesFrequencyGetProperties;
  table.pfnGetRange = standin::ze::zesFrequencyGetRange;
  table.pfnGetState = standin::ze::zesFrequencyGetState;
}

STANDIN_TABLE(zesGetPowerProcAddrTable, zes_power_dditable_t) {
  table.pfnGetProperties = standin::ze::zesPowerGetProperties;
  table.pfnGetEnergyCounter = standin::ze::zesPowerGetEnergyCounter;
  table.pfnGetLimits = standin::ze::zesPowerGetLimits;
  table.pfnGetLimitsExt = standin::ze::zesPowerGetLimitsExt;
}

STANDIN_TABLE(zesGetFirmwareProcAddrTable, zes_firmware_dditable_t) {
  table.pfnGetProperties = standin::ze::zesFirmwareGetProperties;
}

STANDIN_TABLE(zesGetMemoryProcAddrTable, zes_memory_dditable_t) {
  table.pfnGetProperties = standin::ze::zesMemoryGetProperties;
  table.pfnGetState = standin::ze::zesMemoryGetState;
  table.pfnGetBandwidth = standin::ze::zesMemoryGetBandwidth;
}

STANDIN_TABLE(zesGetEngineProcAddrTable, zes_engine_dditable_t) {
  table.pfnGetProperties = standin::ze::zesEngineGetProperties;
  table.pfnGetActivity = standin::ze::zesEngineGetActivity;
}

STANDIN_TABLE(zesGetFabricPortProcAddrTable, zes_fabric_port_dditable_t) {
  table.pfnGetProperties = standin::ze::zesFabricPortGetProperties;
  table.pfnGetState = standin::ze::zesFabricPortGetState;
  table.pfnGetThroughput = standin::ze::zesFabricPortGetThroughput;
}

STANDIN_TABLE(zesGetFanProcAddrTable, zes_fan_dditable_t) {
  table.pfnGetProperties = standin::ze::zesFanGetProperties;
  table.pfnGetState = standin::ze::zesFanGetState;
}

STANDIN_TABLE(zesGetTemperatureProcAddrTable, zes_temperature_dditable_t) {
  table.pfnGetProperties = standin::ze::zesTemperatureGetProperties;
  table.pfnGetState = standin::ze::zesTemperatureGetState;
}
