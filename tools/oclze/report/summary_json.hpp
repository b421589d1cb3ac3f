#pragma once

#include <vector>

#include "report/json.hpp"
#include "report/summary.hpp"

/// The parts of `summary_json` that the CSV and the page share.
namespace oclze::report {

Json describe(const Row& row);
/// Describes the row of a variant, with what that is.
Json describe_variant(const Row& row);
Json describe(const std::vector<trace::Process>& processes);

}  // namespace oclze::report
