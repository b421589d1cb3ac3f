#pragma once

#include <optional>

#include <oclze/discovery.hpp>
#include <oclze/eu_count.hpp>

namespace oclze {

/// Weighs a topology against the driver's own total. The smaller wins, because a topology counts
/// parts that are fused off. Zero is no answer, from either.
std::optional<EuCount> choose_eu_count(std::optional<Topology> topology,
                                       std::optional<std::uint32_t> reported,
                                       Api api = Api::opencl);

}  // namespace oclze
