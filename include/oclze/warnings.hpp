#pragma once

#include <functional>
#include <string_view>

#include <oclze/export.hpp>

namespace oclze {

using WarningHandler = std::function<void(std::string_view message)>;

/// Sends warnings to `handler` instead of stderr; an empty handler restores stderr.
///
/// The library warns only about something that was asked for and has no caller to return an error
/// to, such as a dump that cannot be written. The handler runs on the thread that met the problem.
/// Thread-safe.
OCLZE_API void set_warning_handler(WarningHandler handler);

}  // namespace oclze
