#pragma once

#include <vector>

#include <level_zero/ze_api.h>

#include "base/program_input.hpp"

namespace oclze::ze {

/// Intel's driver takes OpenCL C in this format, which is outside the headers' enumeration.
inline constexpr std::uint32_t opencl_c_format = 3;

/// Views what a descriptor has the driver build: one input, or several that it links. The result is
/// never empty.
std::vector<ProgramInput> inputs_of(const ze_module_desc_t& description);

}  // namespace oclze::ze
