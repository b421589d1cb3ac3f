#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/program_input.hpp"
#include "dump/dump.hpp"
#include "ze/loader.hpp"

namespace oclze::ze {

/// Keeps the inputs in the dump while the compiler runs. `inputs` must not be empty.
dump::Attempt dump_attempt(const Dispatch& ze, ze_device_handle_t device,
                           std::span<const ProgramInput> inputs);

/// `module` is null if the build failed, and `inputs` must not be empty. Gives the build's id in
/// the dump folder.
Result<std::uint64_t> dump_build(const Dispatch& ze, ze_module_handle_t module,
                                 ze_device_handle_t device, std::span<const ProgramInput> inputs,
                                 const std::string& log, std::optional<std::uint64_t> duration_ns);

}  // namespace oclze::ze
