#pragma once

#include <ostream>

#include "probe/probe.hpp"

namespace oclze::page {

/// Writes a page with the summary, and a lane for each slot of each unit.
Result<void> write_threads(const probe::Run& run, std::ostream& out);

}  // namespace oclze::page
