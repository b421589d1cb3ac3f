#include "device/eu_count.hpp"

#include <limits>

namespace oclze {

std::optional<EuCount> choose_eu_count(std::optional<Topology> topology,
                                       std::optional<std::uint32_t> reported) {
  const std::uint64_t product = topology ? topology->eus() : 0;
  if (product == 0 || product > std::numeric_limits<std::uint32_t>::max()) topology.reset();
  if (reported == 0U) reported.reset();

  if (reported && (!topology || *reported < product)) {
    return EuCount{*reported, EuCountSource::compute_units, topology, reported};
  }
  if (!topology) return std::nullopt;
  return EuCount{static_cast<std::uint32_t>(product), EuCountSource::topology, topology, reported};
}

std::string_view to_string(EuCountSource source) noexcept {
  switch (source) {
    case EuCountSource::topology: return "topology";
    case EuCountSource::compute_units: return "compute_units";
  }
  return "unknown";
}

}  // namespace oclze
