#pragma once

#include <oclze/bytes.hpp>
#include <oclze/kernel_info.hpp>

namespace oclze::binary {

/// Intel's drivers and binaries give as "spill" whatever is in a thread's first scratch buffer:
/// spilled registers, private arrays, or the room for a call stack. These two take
/// `driver_spill_bytes` and the driver's `private_bytes`, and set the true figures. What cannot be
/// known is left empty.

/// `spills_are_stated` says that the compiler keeps private arrays out of that figure, as it does
/// from version 1.39 of the zebin's description on.
void settle_scratch(KernelResources& resources, ByteView isa, bool spills_are_stated);

/// For a kernel whose binary is not at hand. `isa` may be empty.
void settle_scratch_of_driver(KernelResources& resources, ByteView isa);

}  // namespace oclze::binary
