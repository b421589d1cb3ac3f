#pragma once

#include "inspect/inspect.hpp"

namespace oclze::inspect {

/// Says whether this is an executable, a shared or static library, or an object file.
bool is_host_code(ByteView file);

/// Adds the SYCL kernels of such a file. For each target, a kernel's code that was compiled ahead
/// of time is taken, and else its SPIR-V is compiled. Without a target, SPIR-V gives only names.
Result<void> read_host_code(ByteView file, const Request& request, Inspection& inspection);

}  // namespace oclze::inspect
