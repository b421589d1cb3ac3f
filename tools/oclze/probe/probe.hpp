#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <oclze/ocl/handle.hpp>
#include <oclze/thread_times.hpp>

#include "inspect/kernel.hpp"

/// The kernel that `oclze threads` runs.
namespace oclze::probe {

struct Request {
  /// By default there are enough groups for a few waves.
  std::optional<std::uint32_t> groups;
  std::optional<std::uint32_t> threads_per_group;
  std::optional<std::uint32_t> work;
};

struct Run {
  DeviceInfo device;
  ThreadMarks marks;
  std::uint32_t groups = 0;
  std::uint32_t threads_per_group = 0;
  std::uint32_t work = 0;
  ThreadTimes times;
  /// The launch's duration, as its event measured it.
  std::optional<std::uint64_t> event_ns;
};

class Probe {
 public:
  /// Builds the probe for the OpenCL device that has this number in `oclze devices`. The default is
  /// the first GPU on which threads can be timed, or else the first CPU.
  static Result<Probe> build(std::optional<std::size_t> device);

  const DeviceInfo& device() const { return info_; }
  Result<Run> run(const Request& request) const;
  /// Describes the probe's kernel, with its disassembly or PTX.
  Result<inspect::Kernel> code() const;

 private:
  cl_device_id device_ = nullptr;
  ocl::SubDevice tile_;
  DeviceInfo info_;
  ThreadMarks marks_;
  /// The number of work-items in each thread that is asked for.
  std::uint32_t lanes_ = 1;
  ocl::Context context_;
  ocl::Program program_;
  ocl::Kernel kernel_;
};

}  // namespace oclze::probe
