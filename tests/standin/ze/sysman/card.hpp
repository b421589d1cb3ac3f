#pragma once

#include <level_zero/zes_api.h>

#include "standin/ze/objects.hpp"

/// Starts a Sysman entry point, which fails if the script or the environment says so.
#define STANDIN_ENTER_SYSMAN() \
  STANDIN_ENTER();             \
  if (const ze_result_t refusal = standin::ze::refusal_of(__func__)) return refusal

namespace standin::ze {

ze_result_t refusal_of(const std::string& call);

/// Each reading moves it on by one step of a clock of its own.
struct Counter {
  /// `rate` is for each microsecond.
  std::uint64_t advance(double rate);

  std::uint64_t value = 1'000'000'000'000;
  std::uint64_t timestamp = 0;
};

enum class Family { frequency, power, firmware, memory, engine, fabric_port, fan, temperature };

/// Every handle of a component points to one of these.
struct Component {
  Family family;
  std::uint32_t type;
  /// Megahertz, watts, gibibytes in use, a share of the time or degrees, by its family.
  double level;
  std::optional<std::uint32_t> tile;
  Counter first;
  Counter second;
};

struct Card {
  ze_device_handle_t core;
  /// What zesDeviceGet gives for it.
  _ze_device_handle_t own;
  std::vector<Component> components;
};

std::vector<Card>& cards();

/// Null unless Sysman was started in the way that such a handle belongs to.
Card* card_of(zes_device_handle_t handle);

/// `level`, or with ZE_STANDIN_VARY set, a share of it that changes with the time.
double now(double level);

ze_result_t zesDeviceGet(zes_driver_handle_t driver, uint32_t* count, zes_device_handle_t* list);

}  // namespace standin::ze
