#pragma once

#include <vector>

#include <level_zero/ze_api.h>

#include "base/program_input.hpp"

namespace oclze::ze {

/// Views what a descriptor has the driver build: one input, or several that it links. The result is
/// never empty.
std::vector<ProgramInput> inputs_of(const ze_module_desc_t& description);

}  // namespace oclze::ze
