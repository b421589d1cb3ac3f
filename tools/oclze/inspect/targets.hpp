#pragma once

#include "inspect/kernel.hpp"

namespace oclze::inspect {

/// Reads "12.55.8".
std::optional<IpVersion> parse_ip_version(std::string_view text);

/// Says whether the text has the form of "12.55.8".
bool is_ip_version(std::string_view text);

/// Gives the platform of a GPU by any name that ocloc knows, or null.
const Platform* platform_for(const std::string& gpu);

/// Keeps the kernels that are for one of these GPUs, which go by any name that ocloc knows. Bare
/// ISA is taken to be for the GPU, if there is only one.
Result<void> apply_targets(const std::vector<std::string>& targets, Kernels& kernels);

}  // namespace oclze::inspect
