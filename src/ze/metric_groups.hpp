#pragma once

#include <oclze/ze/metrics.hpp>

#include "ze/loader.hpp"

namespace oclze::ze {

/// A group, and which of its metrics the user wants.
struct MetricChoice {
  zet_metric_group_handle_t handle;
  MetricGroupInfo group;
  std::vector<std::size_t> indices;
};

Result<MetricChoice> choose_metrics(const Dispatch& ze, ze_device_handle_t device,
                                    const std::vector<std::string>& names, std::string_view group);

}  // namespace oclze::ze
