#include "ze/sysman/card.hpp"

#include <algorithm>
#include <atomic>

#include "base/settings.hpp"
#include "ze/info.hpp"
#include "ze/sysman/board.hpp"

namespace oclze::ze::sysman {
namespace {

constinit std::atomic<bool> started{false};

/// A driver that takes no part in the older way says so at every call, so one call tells.
std::optional<Card> card_by_cast(ze_device_handle_t device) {
  zes_device_properties_t properties{ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES};
  const ze_result_t status = dispatch().zesDeviceGetProperties(device, &properties);
  if (status != ZE_RESULT_ERROR_UNINITIALIZED) return Card{device};
  return std::nullopt;
}

/// The only way to find the card of a tile, whose UUID is its own.
std::optional<Card> card_by_lookup(zes_driver_handle_t driver, const Uuid& uuid) {
  ze_device_uuid_t id{};
  std::ranges::copy(uuid.bytes, id.id);
  zes_device_handle_t handle = nullptr;
  ze_bool_t on_tile = 0;
  std::uint32_t tile = 0;
  const auto status = dispatch().zesDriverGetDeviceByUuidExp(driver, id, &handle, &on_tile, &tile);
  if (status != ZE_RESULT_SUCCESS || handle == nullptr) return std::nullopt;
  return Card{handle, on_tile != 0 ? std::optional(tile) : std::nullopt};
}

std::optional<Card> card_by_search(zes_driver_handle_t driver, const DeviceInfo& info) {
  const Dispatch& zes = dispatch();
  Query query;
  std::vector<zes_device_handle_t> handles;
  std::vector<DeviceInfo> candidates;
  for (auto* handle :
       OCLZE_ZE_LIST(zes_device_handle_t(), zes, zesDeviceGet, driver).value_or({})) {
    const zes_device_properties_t initial{ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES};
    const auto properties = OCLZE_ZE_INFO(initial, zes, zesDeviceGetProperties, handle);
    if (!properties ||
        !std::ranges::equal(properties->core.uuid.id, info.uuid.value_or(Uuid()).bytes))
      continue;
    handles.push_back(handle);
    DeviceInfo& candidate = candidates.emplace_back(DeviceInfo{.uuid = info.uuid});
    if (const auto address = pci_link(query, handle).address) candidate.pci_address = *address;
  }
  const auto match = find_same_device(info, candidates);
  return match ? std::optional(Card{handles[*match]}) : std::nullopt;
}

}  // namespace

Result<std::vector<zes_driver_handle_t>> start() {
  OCLZE_TRY(OCLZE_ZE_CALL(dispatch(), zesInit, 0));
  started = true;
  return enumerate(zes_driver_handle_t(), "zesDriverGet", dispatch().zesDriverGet);
}

Result<Card> find_card(ze_device_handle_t device, const DeviceInfo& info) {
  // A process must use only one way. Where the driver took the older one, zesInit would end it for
  // the host too. Once zesInit has been taken, a core handle is no longer a Sysman handle.
  if (!started && parse_count(read_environment(legacy_variable).value_or(""))) {
    if (const auto card = card_by_cast(device)) return *card;
  }
  const auto drivers = OCLZE_TRY(start());
  for (zes_driver_handle_t driver : drivers) {
    auto card = info.uuid ? card_by_lookup(driver, *info.uuid) : std::nullopt;
    if (!card) card = card_by_search(driver, info);
    if (card) return *card;
  }
  return make_error(ErrorKind::unsupported, "it lists no device with this UUID");
}

}  // namespace oclze::ze::sysman
