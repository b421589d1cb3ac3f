#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "base/text.hpp"
#include "monitor/gauges.hpp"

/// How sysmon writes each kind of value.
namespace oclze::monitor::sysmon {

inline std::string rule(char stroke) { return std::string(85, stroke) + '\n'; }

inline constexpr auto as_is = [](const auto& value) { return printable(fmt::format("{}", value)); };
inline constexpr auto hexadecimal = [](std::uint32_t value) { return fmt::format("{:x}", value); };
inline constexpr auto shortest = [](double value) { return fmt::format("{:g}", value); };
inline constexpr auto tenths = [](double value) { return fmt::format("{:.1f}", value); };
inline constexpr auto yes_or_no = [](bool value) { return std::string(value ? "Yes" : "No"); };
inline constexpr auto address = [](const PciAddress& value) { return to_string(value); };

template <int Shift>
inline constexpr auto in_units =
    [](std::uint64_t bytes) { return tenths(static_cast<double>(bytes) / (1 << Shift)); };
inline constexpr auto kilobytes = in_units<10>;
inline constexpr auto megabytes = in_units<20>;
inline constexpr auto gigabytes = in_units<30>;

inline constexpr auto capitals = [](std::string name) {
  std::ranges::transform(name, name.begin(), [](char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  });
  return name;
};

inline std::string show(Absence absence) {
  return absence == Absence::unknown ? "unknown" : fmt::format("unknown ({})", in_words(absence));
}

template <class T, class Format = decltype(as_is)>
std::string show(const Reading<T>& reading, Format format = as_is) {
  return reading ? format(*reading) : show(reading.absence());
}

template <class T, class Format = decltype(as_is)>
std::string show(const std::optional<T>& fact, Format format = as_is) {
  return fact ? format(*fact) : show(Absence::unknown);
}

inline std::string eu_count_of(const DeviceInfo& info) {
  return show(info.eu_count, [](const EuCount& eus) { return as_is(eus.count); });
}

}  // namespace oclze::monitor::sysmon
