#pragma once

#include <optional>
#include <vector>

#include <oclze/device_info.hpp>
#include <oclze/result.hpp>

#include "ze/sysman/dispatch.hpp"

namespace oclze::ze::sysman {

/// A driver reads this when Level Zero starts, and then takes its core handles as Sysman's. Drivers
/// for Xe2 and later no longer do.
inline constexpr const char* legacy_variable = "ZES_ENABLE_SYSMAN";

/// Sysman knows only whole cards.
struct Card {
  zes_device_handle_t handle;
  /// Set if the device is one tile of it, as with a flat hierarchy.
  std::optional<std::uint32_t> tile;
};

/// Calls zesInit. Fails if no driver takes it.
Result<std::vector<zes_driver_handle_t>> start();

/// For a device that a driver lists.
Result<Card> find_card(ze_device_handle_t device, const DeviceInfo& info);

}  // namespace oclze::ze::sysman
