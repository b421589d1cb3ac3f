#pragma once

#include <string>

#include <oclze/bytes.hpp>

#include "ze/loader.hpp"

namespace oclze::ze {

Result<Bytes> program_binary(const Dispatch& ze, ze_module_handle_t module);

/// For when the module's binary is not at hand, or is in a format that we cannot read. Only new
/// drivers answer this.
Result<Bytes> isa_from_driver(const Dispatch& ze, ze_kernel_handle_t kernel);

/// Reads the log that zeModuleCreate gave with `status`. Empty if there is none.
std::string read_log(const Dispatch& ze, ze_context_handle_t context, ze_result_t status,
                     ze_module_build_log_handle_t log);
/// The same, and destroys it.
std::string take_log(const Dispatch& ze, ze_context_handle_t context, ze_result_t status,
                     ze_module_build_log_handle_t log);

}  // namespace oclze::ze
