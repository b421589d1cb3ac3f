#include "recording/row.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "profile/extrapolation.hpp"

namespace oclze::recording {

std::string Row::qualifiers() const {
  std::string text = variant && !variant->label.empty() ? fmt::format(" [{}]", variant->label) : "";
  if (shape) {
    text += fmt::format(" [{} / {}]", oclze::to_string(shape->global),
                        shape->local ? oclze::to_string(*shape->local) : "auto");
  }
  if (has_other_shapes) text += " [other shapes]";
  return tile ? fmt::format("{} [tile {}]", text, *tile) : text;
}

std::optional<Durations> Row::durations() const { return projected(stats, stats.time); }

std::uint64_t Row::passed_over_ns() const {
  return stats.estimate ? total_ns() - std::min(total_ns(), stats.time->total_ns) : 0;
}

std::optional<std::uint64_t> Row::warm_total_ns() const {
  const auto all = projected(stats, stats.warm);
  return all ? std::optional(all->total_ns) : std::nullopt;
}

std::optional<double> Row::bytes_per_second() const {
  if (!bytes || total_ns() == 0) return std::nullopt;
  return static_cast<double>(timed_bytes) * 1e9 / static_cast<double>(total_ns());
}

std::string_view to_string(trace::Activity activity) {
  constexpr std::array names{"kernel", "transfer", "other_command", "build", "host_call"};
  return names.at(static_cast<std::size_t>(activity));
}

std::string_view to_string(trace::Direction direction) {
  switch (direction) {
    case trace::Direction::to_device: return "to device";
    case trace::Direction::to_host: return "to host";
    case trace::Direction::within_device: return "within device";
    case trace::Direction::within_host: return "within host";
    default: return "";
  }
}

}  // namespace oclze::recording
