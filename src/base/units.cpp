#include "base/units.hpp"

#include <initializer_list>

#include <fmt/core.h>

namespace oclze {
namespace {

std::string format_scaled(std::uint64_t amount, double step,
                          std::initializer_list<const char*> units) {
  const auto* unit = units.begin();
  auto value = static_cast<double>(amount);
  if (value < step) return fmt::format("{} {}", amount, *unit);
  // The halves keep rounding from producing "1000 us" or "100.0 us".
  for (; value >= step - 0.5 && unit + 1 != units.end(); ++unit) value /= step;
  const int decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
  return fmt::format("{:.{}f} {}", value, decimals, *unit);
}

}  // namespace

std::string format_duration(std::uint64_t ns) {
  return format_scaled(ns, 1000, {"ns", "us", "ms", "s"});
}

std::string format_bytes(std::uint64_t bytes) {
  return format_scaled(bytes, 1024, {"B", "KiB", "MiB", "GiB", "TiB"});
}

}  // namespace oclze
