#pragma once

#include "cache/compiler.hpp"
#include "cache/entry.hpp"
#include "ze/loader.hpp"

namespace oclze::ze {

Result<cache::Compiler> compiler_of(const Dispatch& ze, ze_device_handle_t device);

/// What to keep of a module that has just been compiled.
Result<cache::Entry> entry_of(const Dispatch& ze, ze_module_handle_t module,
                              const std::string& log);

}  // namespace oclze::ze
