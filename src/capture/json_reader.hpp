#pragma once

#include <algorithm>
#include <set>
#include <stdexcept>
#include <string>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/launch_shape.hpp"

namespace oclze::capture {

/// A value in a JSON document that may be damaged or edited by hand. Each getter throws an error
/// that names the value's place, and `read_json` turns that into a Result.
class Field {
 public:
  Field(const nlohmann::json& value, std::string place) : value_(value), place_(std::move(place)) {}

  [[noreturn]] void refuse(std::string_view fault) const {
    throw std::invalid_argument(fmt::format("{} {}", place_.empty() ? "it" : place_, fault));
  }

  /// Says whether an object has this key with a value other than null.
  bool has(const char* key) const {
    if (!value_.is_object()) refuse("is not an object");
    return value_.contains(key) && !value_[key].is_null();
  }

  Field operator[](const char* key) const {
    if (!has(key)) refuse(fmt::format("lacks '{}'", key));
    return {value_[key], place_.empty() ? key : fmt::format("{}.{}", place_, key)};
  }

  /// Refuses an object that has any other key.
  void allow_only(std::initializer_list<std::string_view> keys) const {
    if (!value_.is_object()) refuse("is not an object");
    for (const auto& item : value_.items()) {
      if (std::ranges::count(keys, item.key()) == 0)
        refuse(fmt::format("has the key '{}'; it can have {}", item.key(), fmt::join(keys, ", ")));
    }
  }

  std::vector<Field> items() const {
    if (!value_.is_array()) refuse("is not a list");
    std::vector<Field> all;
    all.reserve(value_.size());
    for (const auto& item : value_)
      all.emplace_back(item, fmt::format("{}[{}]", place_, all.size()));
    return all;
  }

  std::uint64_t number(std::uint64_t least = 0, std::uint64_t most = UINT64_MAX) const {
    if (!value_.is_number_unsigned() || value_ < least || value_ > most)
      refuse(fmt::format("is not a whole number from {} to {}", least, most));
    return value_.get<std::uint64_t>();
  }
  std::uint32_t number32() const { return static_cast<std::uint32_t>(number(0, UINT32_MAX)); }

  bool flag() const {
    if (!value_.is_boolean()) refuse("is neither true nor false");
    return value_.get<bool>();
  }

  std::string text() const {
    if (!value_.is_string()) refuse("is not text in quotes");
    return value_.get<std::string>();
  }
  std::optional<std::string> text_if(const char* key) const {
    return has(key) ? std::optional((*this)[key].text()) : std::nullopt;
  }

  /// Gives the enumerator whose number is the position of this text among `names`.
  template <class Enum, class Names>
  Enum choice(const Names& names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) refuse(fmt::format("cannot be '{}'", text()));
    return static_cast<Enum>(found - names.begin());
  }

  const nlohmann::json& value() const { return value_; }

 private:
  const nlohmann::json& value_;
  std::string place_;
};

/// Refuses a key that comes twice in one object, of which the parser would drop the first.
struct KeyChecker {
  bool operator()(int /*depth*/, nlohmann::json::parse_event_t event,
                  const nlohmann::json& parsed) {
    using Event = nlohmann::json::parse_event_t;
    if (event == Event::object_start) open_objects.emplace_back();
    if (event == Event::object_end) open_objects.pop_back();
    if (event == Event::key && !open_objects.back().insert(parsed.get<std::string>()).second)
      throw std::invalid_argument(
          fmt::format("the key '{}' comes twice in one object", parsed.get<std::string>()));
    return true;
  }

  std::vector<std::set<std::string>> open_objects;
};

/// Parses a document, and gives what `read` makes of it.
template <class Read>
auto read_json(std::string_view text, const Read& read) -> decltype(read(std::declval<Field>())) {
  try {
    const auto document = nlohmann::json::parse(text, KeyChecker(), true, true);
    return read(Field(document, ""));
  } catch (const nlohmann::json::exception& fault) {
    const std::string_view message = fault.what();
    return make_error(ErrorKind::invalid_argument, "it is not JSON: {}",
                      message.substr(message.find(' ') + 1));
  } catch (const std::invalid_argument& fault) {
    return make_error(ErrorKind::invalid_argument, "{}", fault.what());
  }
}

/// Reads one to three sizes.
inline Range read_range(const Field& sizes) {
  std::vector<std::size_t> axes;
  for (const Field& size : sizes.items()) axes.push_back(size.number(1));
  if (axes.empty() || axes.size() > 3) sizes.refuse("does not have one, two or three sizes");
  return range_of(axes.data(), static_cast<std::uint32_t>(axes.size()));
}

}  // namespace oclze::capture
