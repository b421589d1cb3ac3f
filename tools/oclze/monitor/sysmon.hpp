#pragma once

#include <string>
#include <vector>

#include "monitor/watch.hpp"

/// The three views of pti-gpu's sysmon. Scripts read them, so its labels are kept as it spells
/// them.
namespace oclze::monitor {

std::string sysmon_processes(const std::vector<Sample>& samples);
std::string sysmon_list(const std::vector<Sample>& samples);
std::string sysmon_details(const std::vector<Sample>& samples);

}  // namespace oclze::monitor
