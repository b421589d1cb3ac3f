#pragma once

#include <string>

#include <oclze/bytes.hpp>

#include "ze/loader.hpp"

namespace oclze::ze {

Result<Bytes> program_binary(const Dispatch& ze, ze_module_handle_t module);

/// Only new drivers answer this.
Result<Bytes> isa_from_driver(const Dispatch& ze, ze_kernel_handle_t kernel);

/// Empty for a null log, or one that cannot be read.
std::string text_of(const Dispatch& ze, ze_module_build_log_handle_t log);

}  // namespace oclze::ze
