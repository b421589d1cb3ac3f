#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

namespace oclze::report {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

template <class T>
Json name_or_null(const std::optional<T>& value) {
  return value ? Json(to_string(*value)) : Json();
}

/// Turns a phrase for people, such as "to device", into a value for programs: "to_device", or null.
inline Json word_or_null(std::string_view phrase) {
  std::string word(phrase);
  std::ranges::replace(word, ' ', '_');
  return word.empty() ? Json() : Json(word);
}

/// Drivers and users supply the strings, so they need not be UTF-8. Escaping all that is not ASCII
/// keeps a terminal from acting on them.
inline std::string to_text(const Json& document) {
  return document.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

/// Escapes like `to_text`, but writes one line without white space.
inline std::string to_line(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace oclze::report
