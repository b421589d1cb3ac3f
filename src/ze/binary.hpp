#pragma once

#include <string>

#include <oclze/bytes.hpp>

#include "ze/loader.hpp"

namespace oclze::ze {

Result<Bytes> program_binary(const Dispatch& ze, ze_module_handle_t module);

/// The second choice: only new drivers answer this, and they give the code as it is once relocated,
/// which need not be the same in every run.
Result<Bytes> isa_from_driver(const Dispatch& ze, ze_kernel_handle_t kernel);

/// Reads the log that zeModuleCreate gave with `status`. Empty if there is none.
std::string read_log(const Dispatch& ze, ze_context_handle_t context, ze_result_t status,
                     ze_module_build_log_handle_t log);
/// The same, and destroys it.
std::string take_log(const Dispatch& ze, ze_context_handle_t context, ze_result_t status,
                     ze_module_build_log_handle_t log);

}  // namespace oclze::ze
