#pragma once

#include <oclze/kernel_info.hpp>
#include <oclze/result.hpp>

#include "capture/launch.hpp"

namespace oclze::capture {

using Signature = std::vector<ArgumentInfo>;

/// Fills in from the program's SPIR-V what the driver does not say of a kernel's arguments.
Signature completed(Signature known, const Program& program, std::string_view kernel);

/// Gives the kind as far as the host's call differs.
ArgumentKind passed_as(ArgumentKind kind);

/// Refuses a changed kernel that the original's arguments do not fit, as far as both are known.
Result<void> check_same_arguments(const Signature& original, const Signature& changed);

}  // namespace oclze::capture
