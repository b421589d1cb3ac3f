#pragma once

#include <oclze/profile_record.hpp>

#include "ze/metric_groups.hpp"
#include "ze/pools.hpp"

namespace oclze::ze {

/// Keeps a metric group active on a device, and turns its queries into the chosen values.
class MetricSession {
 public:
  static Result<std::shared_ptr<MetricSession>> start(const Dispatch& ze,
                                                      ze_context_handle_t context,
                                                      ze_device_handle_t device,
                                                      MetricChoice choice);

  Pool<MetricQueries>& queries() const { return *queries_; }
  Result<std::vector<MetricValue>> read(zet_metric_query_handle_t query) const;

 private:
  MetricChoice choice_{};
  std::shared_ptr<const void> activation_;
  std::shared_ptr<Pool<MetricQueries>> queries_;
};

/// The query around one launch.
struct MetricMeasurement {
  std::shared_ptr<MetricSession> session;
  Pool<MetricQueries>::Lease query;
  /// Signals when the query's data is ready, which is after the launch's own event.
  EventLease ready;
};

}  // namespace oclze::ze
