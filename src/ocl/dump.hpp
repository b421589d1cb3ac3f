#pragma once

#include <functional>

#include "dump/dump.hpp"
#include "ocl/nvidia.hpp"

namespace oclze::ocl {

/// Gets what a driver tells only after compiling more than the program asked for.
struct ExtraCompiler {
  /// Gives the binary of the program that is being dumped. PoCL compiles every kernel for that.
  std::function<Result<Bytes>()> binary;
  /// Builds a binary, and gives the log.
  BuildForLog log_of;
};

/// Keeps the inputs in the dump while the compiler runs.
dump::Attempt dump_attempt(const Dispatch& cl, cl_device_id device, const dump::Build& inputs);

// Each takes a build that has its inputs and its duration, and gives its id in the dump folder.

/// Without `extra`, that compiling happens in this process.
Result<std::uint64_t> dump_built(const Dispatch& cl, cl_program program, cl_device_id device,
                                 dump::Build build, const ExtraCompiler* extra = nullptr);

Result<std::uint64_t> dump_failed(const Dispatch& cl, cl_device_id device, dump::Build build,
                                  std::string log);

/// Gives the source or the SPIR-V that a program was made from, or nothing for any other program.
std::optional<std::pair<InputKind, Bytes>> code_of(const Dispatch& cl, cl_program program);

}  // namespace oclze::ocl
