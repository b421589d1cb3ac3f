#pragma once

#include <any>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <oclze/ze/monitor.hpp>

#include "device/readings.hpp"
#include "ze/info.hpp"
#include "ze/sysman/dispatch.hpp"

/// As OCLZE_ZE_INFO and OCLZE_ZE_LIST, but they give a Reading.
#define OCLZE_SYSMAN_INFO(query, initial, function, ...) \
  (query).reading(OCLZE_ZE_INFO(initial, ::oclze::ze::sysman::dispatch(), function, __VA_ARGS__))
#define OCLZE_SYSMAN_LIST(query, initial, function, ...) \
  (query).reading(OCLZE_ZE_LIST(initial, ::oclze::ze::sysman::dispatch(), function, __VA_ARGS__))
/// For what does not change: it is asked for only until it has been given.
#define OCLZE_SYSMAN_PROPERTIES(query, initial, function, handle) \
  (query).remembered(handle, [&] { return OCLZE_SYSMAN_INFO(query, initial, function, handle); })

namespace oclze::ze::sysman {

Absence absence_of(const Error& error);

/// What reading a card keeps from call to call.
class Query {
 public:
  template <class T>
  Reading<T> reading(Result<T> result) {
    if (result) return *std::move(result);
    return absence(result.error());
  }

  template <class Read>
  auto remembered(const void* component, Read read) -> decltype(read()) {
    std::any& known = properties_[component];
    if (const auto* reading = std::any_cast<decltype(read())>(&known)) return *reading;
    auto reading = read();
    if (reading) known = reading;
    return reading;
  }

  /// Notes an error that the absence does not explain.
  Absence absence(const Error& error);
  std::vector<std::string> take_notes() { return std::exchange(notes_, {}); }

  /// How much a member of a component's counters has grown, for each unit of their timestamp, since
  /// it was last given here. `which` tells a component's members apart.
  template <class Counters>
  Reading<double> rate(const void* component, const Reading<Counters>& counters,
                       std::uint64_t Counters::*member, int which = 0) {
    if (!counters) return counters.absence();
    return advance({component, which}, {(*counters).*member, counters->timestamp});
  }

  Detail detail = Detail::all;

 private:
  using Counter = std::pair<const void*, int>;
  struct Count {
    std::uint64_t value;
    std::uint64_t timestamp;
  };
  Reading<double> advance(const Counter& counter, Count now);

  std::map<const void*, std::any> properties_;
  std::map<Counter, Count> last_counts_;
  std::vector<std::string> notes_;
};

// Sysman has several ways to say that it does not know. These turn each into `Absence::unknown`.

template <class Number, class Signed>
Reading<Number> unless_negative(const Reading<Signed>& number) {
  if (!number) return number.absence();
  if (*number >= 0) return static_cast<Number>(*number);
  return Absence::unknown;
}

template <class Number>
Reading<Number> unless_zero(const Reading<Number>& number) {
  return number && *number == 0 ? Absence::unknown : number;
}

Reading<std::string> unless_unknown(std::string_view text);

template <class Structure, std::size_t Size>
Reading<std::string> text_of(const Reading<Structure>& structure, char (Structure::*text)[Size]) {
  return structure ? unless_unknown(text_in((*structure).*text)) : structure.absence();
}

template <class Structure>
Reading<bool> flag_of(const Reading<Structure>& structure, ze_bool_t Structure::*flag) {
  return transform(structure, [&](const Structure& known) { return known.*flag != 0; });
}

/// `names` start at the value 0. A later value is named by its number.
Reading<std::string> name_of(std::uint32_t value, std::initializer_list<const char*> names);

template <class Structure, class Enum>
Reading<std::string> name_of(const Reading<Structure>& structure, Enum Structure::*member,
                             std::initializer_list<const char*> names) {
  if (!structure) return structure.absence();
  // As bytes, since a newer value is outside the enumeration.
  std::uint32_t value = 0;
  static_assert(sizeof value == sizeof(Enum));
  std::memcpy(&value, &((*structure).*member), sizeof value);
  return name_of(value, names);
}

}  // namespace oclze::ze::sysman
