#pragma once

#include <cstdint>

#include <level_zero/zes_api.h>

/// The functions that headers 1.8 declare. None of them changes a setting.
#define OCLZE_SYSMAN_FUNCTIONS(X)    \
  X(zesDeviceEnumEngineGroups)       \
  X(zesDeviceEnumFabricPorts)        \
  X(zesDeviceEnumFans)               \
  X(zesDeviceEnumFirmwares)          \
  X(zesDeviceEnumFrequencyDomains)   \
  X(zesDeviceEnumMemoryModules)      \
  X(zesDeviceEnumPowerDomains)       \
  X(zesDeviceEnumTemperatureSensors) \
  X(zesDeviceGetProperties)          \
  X(zesDevicePciGetProperties)       \
  X(zesDevicePciGetState)            \
  X(zesDeviceProcessesGetState)      \
  X(zesEngineGetActivity)            \
  X(zesEngineGetProperties)          \
  X(zesFabricPortGetProperties)      \
  X(zesFabricPortGetState)           \
  X(zesFabricPortGetThroughput)      \
  X(zesFanGetProperties)             \
  X(zesFanGetState)                  \
  X(zesFirmwareGetProperties)        \
  X(zesFrequencyGetProperties)       \
  X(zesFrequencyGetRange)            \
  X(zesFrequencyGetState)            \
  X(zesMemoryGetBandwidth)           \
  X(zesMemoryGetProperties)          \
  X(zesMemoryGetState)               \
  X(zesPowerGetEnergyCounter)        \
  X(zesPowerGetLimits)               \
  X(zesPowerGetLimitsExt)            \
  X(zesPowerGetProperties)           \
  X(zesTemperatureGetProperties)     \
  X(zesTemperatureGetState)

namespace oclze::ze::sysman {

struct Dispatch {
  Dispatch();

#define OCLZE_DECLARE(function) decltype(&::function) function = nullptr;
  OCLZE_SYSMAN_FUNCTIONS(OCLZE_DECLARE)
#undef OCLZE_DECLARE

  // Newer ones.
  ze_result_t (*zesInit)(std::uint32_t) = nullptr;
  ze_result_t (*zesDriverGet)(std::uint32_t*, zes_driver_handle_t*) = nullptr;
  ze_result_t (*zesDeviceGet)(zes_driver_handle_t, std::uint32_t*, zes_device_handle_t*) = nullptr;
  ze_result_t (*zesDriverGetDeviceByUuidExp)(zes_driver_handle_t, ze_device_uuid_t,
                                             zes_device_handle_t*, ze_bool_t*,
                                             std::uint32_t*) = nullptr;
};

/// The loader's. Every function is callable.
const Dispatch& dispatch();

}  // namespace oclze::ze::sysman
