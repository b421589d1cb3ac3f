#pragma once

#include "inspect/kernel.hpp"
#include "report/json.hpp"

namespace oclze::inspect {

report::Json describe(const Kernel& kernel);
report::Json describe(const isa::Operation& operation);
report::Json describe_lines(const LineView& view);

}  // namespace oclze::inspect
