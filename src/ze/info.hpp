#pragma once

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

#include "ze/status.hpp"

/// Calls a function that fills in one structure, which starts as `initial`. Gives a Result of it.
#define OCLZE_ZE_INFO(initial, table, function, ...) \
  ::oclze::ze::query(initial, #function, (table).function, __VA_ARGS__)

/// Calls a function that ends in (count, items), whose items start as `initial`. Gives a Result of
/// a vector.
#define OCLZE_ZE_LIST(initial, table, function, ...)                                   \
  ::oclze::ze::enumerate(initial, #function, [&](auto* list_count, auto* list_items) { \
    return (table).function(__VA_ARGS__, list_count, list_items);                      \
  })

/// The same, for a function that ends in (size, bytes).
#define OCLZE_ZE_BYTES(initial, table, function, ...)                                              \
  ::oclze::ze::enumerate<std::size_t>(initial, #function, [&](auto* list_size, auto* list_bytes) { \
    return (table).function(__VA_ARGS__, list_size, list_bytes);                                   \
  })

namespace oclze::ze {

template <class T, class Function, class... Args>
Result<T> query(T value, const char* call, Function function, Args... args) {
  OCLZE_TRY(check(call, function(args..., &value)));
  return value;
}

/// Asks for the count first: old drivers do not lower one that is too large.
template <class Count = std::uint32_t, class Item, class Function>
Result<std::vector<Item>> enumerate(Item initial, const char* call, Function function) {
  Count count = 0;
  OCLZE_TRY(check(call, function(&count, static_cast<Item*>(nullptr))));
  std::vector<Item> items(count, initial);
  if (count > 0) OCLZE_TRY(check(call, function(&count, items.data())));
  items.resize(std::min<std::size_t>(count, items.size()));
  return items;
}

/// The text in an array or a vector of characters, which need not end in a NUL.
template <class Characters>
std::string text_in(const Characters& characters) {
  return {std::begin(characters), std::find(std::begin(characters), std::end(characters), '\0')};
}

}  // namespace oclze::ze
