#pragma once

#include <string>
#include <vector>

#include "monitor/watch.hpp"

namespace oclze::monitor {

/// Gives the samples as one line of JSON, stamped with the present time.
std::string samples_json(const std::vector<Sample>& samples, const std::vector<std::string>& notes);

}  // namespace oclze::monitor
