#pragma once

#include <vector>

#include "report/json.hpp"
#include "report/summary.hpp"

/// Parts of `summary_json`.
namespace oclze::report {

Json describe(const Row& row);
Json describe(const std::vector<trace::Process>& processes);

}  // namespace oclze::report
