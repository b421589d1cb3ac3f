#pragma once

#include "assemble/placement.hpp"

/// Each of these gives a binary with a kernel's new code, and with all that points into it moved.
/// The placement must be one of that kernel's anchors.
namespace oclze::assemble {

Result<std::string> write_zebin(ByteView file, std::string_view kernel, const Placement& placement);
Result<std::string> write_patch_tokens(ByteView file, std::string_view kernel,
                                       const Placement& placement);

}  // namespace oclze::assemble
