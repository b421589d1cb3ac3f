#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <oclze/result.hpp>
#include <oclze/ze/command_list.hpp>

namespace oclze::ze {

struct MetricInfo {
  std::string name;
  std::string description;
  std::string units;
};

/// Metrics that the hardware can measure together.
struct MetricGroupInfo {
  std::string name;
  std::string description;
  std::vector<MetricInfo> metrics;
};

/// The groups that can be measured over a launch. A device with none gives
/// `ErrorKind::unsupported`. Drivers offer them only if the process started with
/// `ZET_ENABLE_METRICS=1`.
OCLZE_API Result<std::vector<MetricGroupInfo>> metric_groups(ze_device_handle_t device);

/// From now on, profiled launches on this list carry these metrics in their records. No names means
/// back to plain timing, and so does any error.
///
/// The metrics must share a group: the one named, or else the first that has them all. A device
/// measures one group at a time, so changing it fails while other lists or unfinished launches use
/// the old one. Measuring keeps launches from overlapping.
OCLZE_API Result<void> select_metrics(CommandList& list, const std::vector<std::string>& names,
                                      std::string_view group = {});

}  // namespace oclze::ze
