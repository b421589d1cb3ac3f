#pragma once

#include <optional>
#include <string>

#include "base/program_input.hpp"
#include "ze/loader.hpp"

namespace oclze::ze {

/// `module` is null if the build failed. Gives the build's id in the dump folder.
Result<std::uint64_t> dump_build(const Dispatch& ze, ze_module_handle_t module,
                                 ze_device_handle_t device, const ProgramInput& input,
                                 const std::string& log, std::optional<std::uint64_t> duration_ns);

/// Views a descriptor. It does not give the sizes of its constants, so they are left out.
ProgramInput input_of(const ze_module_desc_t& description);

}  // namespace oclze::ze
