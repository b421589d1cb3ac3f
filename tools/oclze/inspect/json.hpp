#pragma once

#include "inspect/kernel.hpp"
#include "report/json.hpp"

namespace oclze::inspect {

report::Json describe(const Kernel& kernel);

}  // namespace oclze::inspect
