#include <unistd.h>

#include <cstdlib>

#include <level_zero/zes_ddi.h>

#include "standin/ze/sysman/card.hpp"

/// Starts an entry point that takes a device, and finds its `card`.
#define STANDIN_ENTER_CARD(handle)    \
  STANDIN_ENTER_SYSMAN();             \
  Card* const card = card_of(handle); \
  if (card == nullptr) return ZE_RESULT_ERROR_UNINITIALIZED

#define STANDIN_ENUMERATOR(call, Handle, family)                                \
  ze_result_t call(zes_device_handle_t device, uint32_t* count, Handle* list) { \
    STANDIN_ENTER_CARD(device);                                                 \
    return give(handles_of<Handle>(*card, family), count, list);                \
  }

namespace standin::ze {
namespace {

template <class Handle>
std::vector<Handle> handles_of(Card& card, Family family) {
  std::vector<Handle> handles;
  for (Component& component : card.components) {
    if (component.family == family) handles.push_back(reinterpret_cast<Handle>(&component));
  }
  return handles;
}

STANDIN_ENUMERATOR(zesDeviceEnumFrequencyDomains, zes_freq_handle_t, Family::frequency)
STANDIN_ENUMERATOR(zesDeviceEnumPowerDomains, zes_pwr_handle_t, Family::power)
STANDIN_ENUMERATOR(zesDeviceEnumFirmwares, zes_firmware_handle_t, Family::firmware)
STANDIN_ENUMERATOR(zesDeviceEnumMemoryModules, zes_mem_handle_t, Family::memory)
STANDIN_ENUMERATOR(zesDeviceEnumEngineGroups, zes_engine_handle_t, Family::engine)
STANDIN_ENUMERATOR(zesDeviceEnumFabricPorts, zes_fabric_port_handle_t, Family::fabric_port)
STANDIN_ENUMERATOR(zesDeviceEnumFans, zes_fan_handle_t, Family::fan)
STANDIN_ENUMERATOR(zesDeviceEnumTemperatureSensors, zes_temp_handle_t, Family::temperature)

ze_result_t zesDeviceGetProperties(zes_device_handle_t device,
                                   zes_device_properties_t* properties) {
  STANDIN_ENTER_CARD(device);
  auto& out = cleared(properties);
  describe(*card->core, out.core);
  out.numSubdevices = static_cast<uint32_t>(card->core->tiles.size());
  set_text(out.serialNumber, card->core->tiles.empty() ? "S-123" : "unkown");
  set_text(out.boardNumber, "B-1");
  set_text(out.brandName, "Stand-in");
  set_text(out.modelName, "Model " + card->core->name);
  set_text(out.vendorName, "Intel(R) Corporation");
  set_text(out.driverVersion, "K-6.1");
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesDevicePciGetProperties(zes_device_handle_t device,
                                      zes_pci_properties_t* properties) {
  STANDIN_ENTER_CARD(device);
  cleared(properties).address.bus = card->core->number;
  properties->maxSpeed =
      card->core->tiles.empty() ? zes_pci_speed_t{4, 16, 32LL << 30} : zes_pci_speed_t{-1, -1, -1};
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesDevicePciGetState(zes_device_handle_t device, zes_pci_state_t* state) {
  STANDIN_ENTER_CARD(device);
  cleared(state).speed = {3, 8, 8LL << 30};
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesDeviceProcessesGetState(zes_device_handle_t device, uint32_t* count,
                                       zes_process_state_t* list) {
  STANDIN_ENTER_CARD(device);
  Sysman& sysman = script().sysman;
  std::vector<zes_process_state_t> states;
  if (card->core->tiles.empty()) {
    constexpr uint32_t above_every_pid = 1 << 23;
    const char* other = std::getenv("ZE_STANDIN_PROCESS");
    const auto pid = static_cast<uint32_t>(other != nullptr ? std::atoi(other) : getpid());
    states.push_back({ZES_STRUCTURE_TYPE_PROCESS_STATE, nullptr, pid, 3 << 29, 1 << 20,
                      ZES_ENGINE_TYPE_FLAG_COMPUTE | ZES_ENGINE_TYPE_FLAG_DMA});
    for (uint32_t i = 0; i < sysman.other_processes; ++i) {
      states.push_back({ZES_STRUCTURE_TYPE_PROCESS_STATE, nullptr, above_every_pid + i});
    }
    sysman.other_processes += sysman.new_processes_a_call;
  }
  const uint32_t room = *count;
  give(states, count, list);
  if (room > 0 && sysman.keeps_process_count) *count = room;
  return room > 0 && room < states.size() ? ZE_RESULT_ERROR_INVALID_SIZE : ZE_RESULT_SUCCESS;
}

}  // namespace
}  // namespace standin::ze

extern "C" ze_result_t zesGetDeviceProcAddrTable(ze_api_version_t version,
                                                 zes_device_dditable_t* pDdiTable) {
  zes_device_dditable_t& table = *pDdiTable;
  table.pfnGetProperties = standin::ze::zesDeviceGetProperties;
  table.pfnPciGetProperties = standin::ze::zesDevicePciGetProperties;
  table.pfnPciGetState = standin::ze::zesDevicePciGetState;
  table.pfnProcessesGetState = standin::ze::zesDeviceProcessesGetState;
  table.pfnEnumFrequencyDomains = standin::ze::zesDeviceEnumFrequencyDomains;
  table.pfnEnumPowerDomains = standin::ze::zesDeviceEnumPowerDomains;
  table.pfnEnumFirmwares = standin::ze::zesDeviceEnumFirmwares;
  table.pfnEnumMemoryModules = standin::ze::zesDeviceEnumMemoryModules;
  table.pfnEnumEngineGroups = standin::ze::zesDeviceEnumEngineGroups;
  table.pfnEnumFabricPorts = standin::ze::zesDeviceEnumFabricPorts;
  table.pfnEnumFans = standin::ze::zesDeviceEnumFans;
  table.pfnEnumTemperatureSensors = standin::ze::zesDeviceEnumTemperatureSensors;
  // The slot after the last one that headers 1.8 name.
  if (version >= ZE_MAKE_VERSION(1, 5)) {
    reinterpret_cast<void**>(pDdiTable)[29] = reinterpret_cast<void*>(standin::ze::zesDeviceGet);
  }
  return ZE_RESULT_SUCCESS;
}
