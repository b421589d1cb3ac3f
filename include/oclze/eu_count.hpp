#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <oclze/export.hpp>

namespace oclze {

/// An Intel GPU's layout. Drivers give maxima, so parts that are fused off are included.
struct Topology {
  std::uint32_t slices = 0;
  std::uint32_t subslices_per_slice = 0;
  std::uint32_t eus_per_subslice = 0;

  std::uint64_t eus() const noexcept {
    return std::uint64_t{slices} * subslices_per_slice * eus_per_subslice;
  }
};

enum class EuCountSource {
  topology,       ///< Intel's slice, subslice and EU queries.
  compute_units,  ///< `CL_DEVICE_MAX_COMPUTE_UNITS`: EUs on Intel GPUs, SMs or cores elsewhere.
  extension,      ///< Level Zero's EU count extension.
  estimate,       ///< Level Zero's topology, with no total to check it against.
};

/// The number of execution units, with the evidence for it.
struct EuCount {
  std::uint32_t count = 0;
  EuCountSource source{};
  std::optional<Topology> topology;
  /// The driver's own total, whether or not it won.
  std::optional<std::uint32_t> reported;
};

OCLZE_API std::string_view to_string(EuCountSource source) noexcept;

}  // namespace oclze
