#pragma once

#include <string>
#include <vector>

#include "monitor/watch.hpp"

namespace oclze::monitor {

/// One line, stamped with the present time.
std::string samples_json(const std::vector<Sample>& samples, const std::vector<std::string>& notes);

}  // namespace oclze::monitor
