#pragma once

#include <string>
#include <vector>

#include "recording/summary.hpp"

namespace oclze::report {

/// Gives a name such as "SIGSEGV".
std::string signal_name(int number);

/// Gives a sentence for each of the first processes that ended abruptly, with what was in flight.
std::vector<std::string> ending_headlines(const recording::Summary& summary);

}  // namespace oclze::report
