#pragma once

#include <cstdio>
#include <cstdlib>
#include <utility>

#include <oclze/device_info.hpp>
#include <oclze/result.hpp>

/// An example may stop at its first error. A library would pass the Result on.
template <class T>
T must(oclze::Result<T> result) {  // NOLINT(performance-unnecessary-value-param): it is moved from
  if (!result) {
    std::fprintf(stderr, "error: %s\n", to_string(result.error()).c_str());
    std::exit(EXIT_FAILURE);
  }
  return *std::move(result);
}

/// Checks and says whether y, which began as ones, has had 2x added to it `launches` times.
inline bool report_saxpy(const oclze::DeviceInfo& device, const float* x, const float* y,
                         std::size_t items, int launches) {
  if (device.simulated) {
    std::printf("Result: not checked, since nothing executes on a simulated GPU\n");
    return true;
  }
  for (std::size_t i = 0; i < items; ++i) {
    if (y[i] == 1 + static_cast<float>(2 * launches) * x[i]) continue;
    std::fprintf(stderr, "error: item %zu is wrong: %f\n", i, static_cast<double>(y[i]));
    return false;
  }
  std::printf("Result: all %zu items are right\n", items);
  return true;
}
