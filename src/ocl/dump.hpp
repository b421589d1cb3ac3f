#pragma once

#include <optional>
#include <string>

#include "base/program_input.hpp"
#include "ocl/loader.hpp"

namespace oclze::ocl {

// Each gives the build's id in the dump folder.

Result<std::uint64_t> dump_built(const Dispatch& cl, cl_program program, cl_device_id device,
                                 const ProgramInput& input,
                                 std::optional<std::uint64_t> duration_ns);

Result<std::uint64_t> dump_failed(const Dispatch& cl, cl_device_id device,
                                  const ProgramInput& input, const std::string& log,
                                  std::optional<std::uint64_t> duration_ns);

/// For a program that someone else built. It cannot be asked for its constants.
Result<std::uint64_t> dump_program(const Dispatch& cl, cl_program program, cl_device_id device,
                                   const SpecializationConstants& constants,
                                   std::optional<std::uint64_t> duration_ns);

}  // namespace oclze::ocl
