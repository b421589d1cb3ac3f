#pragma once

#include <memory>

#include <oclze/device_info.hpp>
#include <oclze/profiler.hpp>

#include "minimath.h"

struct minimath_engine {  // NOLINT(readability-identifier-naming): a C name
  virtual ~minimath_engine() = default;
  virtual oclze::Result<void> gemm(uint32_t m, uint32_t n, uint32_t k, const float* a,
                                   const float* b, float* c) = 0;
  virtual oclze::Result<void> sum(uint32_t count, const float* values, float* total) = 0;

  oclze::DeviceInfo info;
  /// A work-group has this many work-items along each side.
  std::size_t tile = 0;
  oclze::Profiler profiler;
};

// engine.cpp is compiled once for each of these.
namespace minimath::ocl {
oclze::Result<std::unique_ptr<minimath_engine>> open();
}
namespace minimath::ze {
oclze::Result<std::unique_ptr<minimath_engine>> open();
}
