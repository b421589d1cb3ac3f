#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <oclze/device_info.hpp>
#include <oclze/kernel_info.hpp>

#include "base/includes.hpp"
#include "base/program_input.hpp"

namespace oclze::dump {

struct Kernel {
  std::string name;
  KernelResources resources;
  std::optional<Bytes> isa;
};

/// One program built for one device, as either API describes it.
struct Build {
  DeviceInfo device;
  ProgramInput input;
  /// The further inputs of a Level Zero module that is linked from several, or all of an OpenCL
  /// link.
  std::span<const ProgramInput> linked_inputs;
  /// The headers that were passed to the compiler in memory.
  std::span<const IncludedFile> given_headers;
  /// False while the compiler has not returned.
  bool finished = true;
  bool succeeded = false;
  std::string log;
  /// Empty if the build was not ours to time.
  std::optional<std::uint64_t> duration_ns;
  std::vector<Kernel> kernels;
  /// Called only if the binary is needed: PoCL takes many seconds to produce one.
  std::function<Result<Bytes>()> fetch_binary;
  /// Adds the kernels' figures that take another compilation. It may be null, and is called as
  /// rarely.
  std::function<void(std::vector<Kernel>&)> add_slow_figures;
};

}  // namespace oclze::dump
