#pragma once

#include "recording/summary.hpp"

namespace oclze::diff {

/// Says in what ways the new run is not whole, so that no gate can pass it. `before` is null if the
/// old side is no recording.
std::vector<std::string> faults_of(const recording::Summary* before,
                                   const recording::Summary& after);

}  // namespace oclze::diff
