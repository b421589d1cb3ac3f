#pragma once

#include <string>

#include "recording/explain/explanation.hpp"
#include "report/json.hpp"

/// The forms in which a run's explanation is shown.
namespace oclze::report {

/// Gives the start of a report: the wall time, the gaps, the findings and the errors.
std::string overview_text(const recording::Explanation& explanation);
/// Gives the sections that follow the commands: ranges, metrics and memory.
std::string details_text(const recording::Explanation& explanation);

/// Gives the members of `report --json` that come from the explanation.
Json describe(const recording::Explanation& explanation);

/// Gives a duration, after a ~ if it is an estimate.
std::string duration_marked_if(bool is_estimate, std::uint64_t ns);

/// Says what the host was doing in a gap.
std::string host_activity(const recording::Gap& gap, const recording::Wall& wall);

}  // namespace oclze::report
