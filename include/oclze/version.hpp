#pragma once

#include <string_view>

#include <oclze/export.hpp>

namespace oclze {

/// The version of the library in use, as "major.minor.patch".
OCLZE_API std::string_view version() noexcept;

}  // namespace oclze
