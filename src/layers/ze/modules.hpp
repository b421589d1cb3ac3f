#pragma once

#include <cstdint>
#include <optional>

#include <level_zero/ze_api.h>

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/identities.hpp"

namespace oclze::ze_tracer {

struct KnownModule {
  recorder::SharedInput input;
  /// The id of its build in the recording's dump, if it is there.
  std::optional<std::uint64_t> dump_id;
};

inline auto& known_modules() {
  return immortal<recorder::ByHandle<ze_module_handle_t, KnownModule>>();
}

}  // namespace oclze::ze_tracer
