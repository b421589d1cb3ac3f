#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <oclze/export.hpp>
#include <oclze/kernel_info.hpp>
#include <oclze/launch_shape.hpp>

namespace oclze {

/// The clock that all timestamps are on: `CLOCK_MONOTONIC_RAW`, in nanoseconds.
OCLZE_API std::uint64_t host_time_ns() noexcept;

/// The life of a command on the host's clock. Each time is at or after the one before it.
struct Timestamps {
  std::uint64_t queued_ns = 0;
  std::uint64_t submit_ns = 0;
  std::uint64_t start_ns = 0;
  std::uint64_t end_ns = 0;
};

/// When one tile of a GPU worked on its share of a launch.
struct TileTime {
  std::uint64_t start_ns = 0;
  std::uint64_t end_ns = 0;
};

/// A hardware counter's value over one launch.
struct MetricValue {
  std::string name;
  std::string units;
  std::variant<std::uint64_t, double> value;
  /// On a GPU with several tiles there is a value for each.
  std::optional<std::uint32_t> tile;
};

// NOLINTBEGIN(readability-redundant-member-init): {} lets callers omit a member without a warning.
/// One launch, or one other piece of work.
struct ProfileRecord {
  std::string name{};
  /// Empty for work on the host.
  std::string device{};
  std::optional<LaunchShape> shape{};
  /// At the time of the launch, so `local_bytes` includes local arguments where the driver counts
  /// them.
  KernelResources resources{};
  /// Of a copy or a fill.
  std::optional<std::uint64_t> bytes{};

  /// From start to end. If it is empty, `untimed_reason` says why.
  std::optional<std::uint64_t> duration_ns{};
  std::optional<Timestamps> timestamps{};
  std::string untimed_reason{};

  /// By tile, for a kernel that Level Zero spread over several, if the driver tells them apart.
  std::vector<TileTime> tiles{};
  /// The metrics that were selected, or in `metrics_error` why there are none.
  std::vector<MetricValue> metrics{};
  std::string metrics_error{};
};
// NOLINTEND(readability-redundant-member-init)

}  // namespace oclze
