#pragma once

#include "capture/launch.hpp"

namespace oclze::tune {

/// Says why the kernel's result may depend on how its work-items are grouped, or gives nothing if
/// it cannot. `options` are all that a search may add to its build.
std::optional<std::string> group_dependence(const capture::Launch& launch,
                                            std::string_view options);

}  // namespace oclze::tune
