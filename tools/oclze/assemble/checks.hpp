#pragma once

#include "assemble/asm_file.hpp"
#include "inspect/kernel.hpp"

namespace oclze::assemble {

/// Refuses code that needs what the kernel's binary does not ask the driver for, or that never
/// ends. Neither the assembler nor the driver checks that.
Result<void> check_code(const inspect::Kernel& kernel, const isa::Listing& before,
                        const isa::Listing& after, const AsmFile& file);

}  // namespace oclze::assemble
