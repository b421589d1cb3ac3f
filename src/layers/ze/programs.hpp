#pragma once

#include <cstdint>
#include <optional>

#include <level_zero/ze_api.h>

namespace oclze::ze_tracer {

/// The id of a build in the recording's dump, if it is there.
using DumpId = std::optional<std::uint64_t>;

DumpId dumped_build_of(ze_module_handle_t module);

}  // namespace oclze::ze_tracer
