#pragma once

#include <cstdint>
#include <optional>

#include <level_zero/ze_api.h>

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"

namespace oclze::ze_tracer {

/// The id of a build in the recording's dump, if it is there.
using DumpId = std::optional<std::uint64_t>;

/// The dump ids of the program's modules. It stays empty unless a feature that dumps fills it.
inline auto& dump_ids() { return immortal<recorder::ByHandle<ze_module_handle_t, DumpId>>(); }

}  // namespace oclze::ze_tracer
