#pragma once

#include <span>
#include <vector>

#include <level_zero/ze_api.h>

#include "base/program_input.hpp"

namespace oclze::ze {

/// Intel's driver takes OpenCL C in this format, which is outside the headers' enumeration.
inline constexpr std::uint32_t opencl_c_format = 3;

/// Views what a descriptor has the driver build: one input, or several that it links. The result is
/// never empty.
std::vector<ProgramInput> inputs_of(const ze_module_desc_t& description);

/// Says whether those inputs have all that the descriptor says, so that they can stand for it. They
/// lack any other extension, and a constant that the module does not have.
bool stand_for(std::span<const ProgramInput> inputs, const ze_module_desc_t& description);

}  // namespace oclze::ze
