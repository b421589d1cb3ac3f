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
  /// By default, enough for a few waves.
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
  /// From the launch's event.
  std::optional<std::uint64_t> event_ns;
};

class Probe {
 public:
  /// For the OpenCL device of this number in `oclze devices`. By default the first GPU on which
  /// threads can be timed, or else the first CPU.
  static Result<Probe> build(std::optional<std::size_t> device);

  const DeviceInfo& device() const { return info_; }
  Result<Run> run(const Request& request) const;
  /// Its kernel, with the disassembly or the PTX.
  Result<inspect::Kernel> code() const;

 private:
  cl_device_id device_ = nullptr;
  ocl::SubDevice tile_;
  DeviceInfo info_;
  ThreadMarks marks_;
  /// Work-items for each thread that is asked for.
  std::uint32_t lanes_ = 1;
  ocl::Context context_;
  ocl::Program program_;
  ocl::Kernel kernel_;
};

}  // namespace oclze::probe
