#pragma once

#include <string_view>

namespace oclze {

/// Warns, unless this process has already warned about `topic`.
void warn_once(std::string_view topic, std::string_view message) noexcept;

}  // namespace oclze
