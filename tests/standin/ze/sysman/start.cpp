// The two ways to start Sysman. As in Intel's driver, a process may take only one.

#include <cstdio>
#include <cstdlib>

#include "standin/ze/sysman/card.hpp"

namespace standin::ze {
namespace {

enum class Route { none, legacy, init };
Route route = Route::none;

bool has_route(const char* name) {
  const char* only = std::getenv("ZE_STANDIN_SYSMAN");
  return only == nullptr || std::strcmp(only, name) == 0;
}

bool legacy_is_asked_for() {
  const char* setting = std::getenv("ZES_ENABLE_SYSMAN");
  return setting != nullptr && std::strcmp(setting, "1") == 0;
}

// Like zeInit and zeDriverGet, these two cannot be made to fail: the loader would drop the driver.
ze_result_t zesInit(uint32_t /*flags*/) {
  // A driver for Xe2 or later has only this way, and ignores the variable.
  if (legacy_is_asked_for() && has_route("legacy")) {
    // Printed too, for the tests of the command.
    std::fputs("stand-in: Sysman was started both ways\n", stderr);
    expect(false, "Sysman was started both ways");
  }
  if (route == Route::legacy) return ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  route = Route::init;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zesDriverGet(uint32_t* count, zes_driver_handle_t* list) {
  if (route != Route::init) return ZE_RESULT_ERROR_UNINITIALIZED;
  return give(std::array{reinterpret_cast<zes_driver_handle_t>(&route)}, count, list);
}

ze_result_t zesDriverGetDeviceByUuidExp(zes_driver_handle_t /*driver*/, ze_device_uuid_t uuid,
                                        zes_device_handle_t* handle, ze_bool_t* on_tile,
                                        uint32_t* tile) {
  STANDIN_ENTER_SYSMAN();
  for (Card& card : cards()) {
    if (card.core->number != uuid.id[0]) continue;
    *handle = &card.own;
    *on_tile = uuid.id[15] != 0 ? 1 : 0;
    *tile = uuid.id[15] != 0 ? uuid.id[15] - 1U : 0;
    return ZE_RESULT_SUCCESS;
  }
  return ZE_RESULT_ERROR_INVALID_ARGUMENT;
}

}  // namespace

void start_legacy_sysman_if_asked() {
  if (route == Route::none && legacy_is_asked_for() && has_route("legacy")) route = Route::legacy;
}

ze_result_t zesDeviceGet(zes_driver_handle_t /*driver*/, uint32_t* count,
                         zes_device_handle_t* list) {
  STANDIN_ENTER_SYSMAN();
  return give(std::array{&cards()[0].own, &cards()[1].own}, count, list);
}

Card* card_of(zes_device_handle_t handle) {
  for (Card& card : cards()) {
    if (route == Route::legacy && handle == card.core) return &card;
    if (route == Route::init && handle == &card.own) return &card;
  }
  return nullptr;
}

}  // namespace standin::ze

// Headers 1.8 name none of these slots.
#pragma GCC visibility push(default)

extern "C" int zesGetGlobalProcAddrTable(int /*version*/, void** table) {
  if (standin::ze::has_route("init")) table[0] = reinterpret_cast<void*>(standin::ze::zesInit);
  return 0;
}

extern "C" int zesGetDriverProcAddrTable(int version, void** table) {
  if (version >= ZE_MAKE_VERSION(1, 5))
    table[2] = reinterpret_cast<void*>(standin::ze::zesDriverGet);
  return 0;
}

extern "C" int zesGetDriverExpProcAddrTable(int /*version*/, void** table) {
  table[0] = reinterpret_cast<void*>(standin::ze::zesDriverGetDeviceByUuidExp);
  return 0;
}

#pragma GCC visibility pop
