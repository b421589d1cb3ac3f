#pragma once

#include <optional>
#include <string>

#include "base/program_input.hpp"
#include "ocl/loader.hpp"

namespace oclze::ocl {

Result<void> dump_built(const Dispatch& cl, cl_program program, cl_device_id device,
                        const ProgramInput& input, std::optional<std::uint64_t> duration_ns);

Result<void> dump_failed(const Dispatch& cl, cl_device_id device, const ProgramInput& input,
                         const std::string& log, std::optional<std::uint64_t> duration_ns);

}  // namespace oclze::ocl
