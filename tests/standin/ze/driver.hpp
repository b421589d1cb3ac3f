#pragma once

#include <algorithm>
#include <cstring>
#include <mutex>
#include <string>
#include <vector>

#include <level_zero/ze_ddi.h>
#include <level_zero/zet_ddi.h>

#include "standin/ze/script.hpp"

/// Starts an entry point: takes the driver's lock, and fails if it is this call's turn.
#define STANDIN_ENTER()                             \
  const std::lock_guard lock(standin::ze::mutex()); \
  if (standin::ze::must_fail(__func__)) return ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY

/// Defines the function through which the loader gets one table. The body fills in `table`.
#define STANDIN_TABLE(getter, Table)                                              \
  static void fill_##getter(Table& table);                                        \
  extern "C" ze_result_t getter(ze_api_version_t /*version*/, Table* pDdiTable) { \
    fill_##getter(*pDdiTable);                                                    \
    return ZE_RESULT_SUCCESS;                                                     \
  }                                                                               \
  static void fill_##getter(Table& table)

namespace standin::ze {

std::recursive_mutex& mutex();
bool must_fail(const char* call);
Observations& observations();

/// Records a breach of the specification unless `allowed`.
void expect(bool allowed, const char* breach);

/// Counts itself, and the objects that must be destroyed before it.
struct Object {
  explicit Object(Object* made_from = nullptr);
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object();

  Object* parent;
  std::size_t children = 0;
  /// How many submitted commands still need it.
  std::size_t uses = 0;
};

template <class T>
ze_result_t destroy(T* object) {
  const std::lock_guard lock(mutex());
  expect(object->uses == 0, "an object was destroyed while the device used it");
  expect(object->children == 0, "an object was destroyed before those made from it");
  if (object->uses == 0 && object->children == 0) delete object;
  return ZE_RESULT_SUCCESS;
}

/// Answers a call that takes (count, items). A count of 0 asks how many there are.
template <class Count, class Item, class Items>
ze_result_t give(const Items& items, Count* count, Item* list) {
  const auto available = static_cast<Count>(items.size());
  const bool counting = *count == 0 || list == nullptr;
  *count = counting ? available : std::min(*count, available);
  if (!counting) std::copy_n(items.begin(), *count, list);
  return ZE_RESULT_SUCCESS;
}

template <std::size_t Size>
void set_text(char (&target)[Size], const std::string& text) {
  target[text.copy(target, Size - 1)] = '\0';
}

/// Clears an output structure, but not the type and the chain that the caller set.
template <class T>
T& cleared(T* structure) {
  return *structure = T{structure->stype, structure->pNext};
}

void remove_added_devices();

}  // namespace standin::ze
