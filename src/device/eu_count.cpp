#include "device/eu_count.hpp"

#include <limits>

namespace oclze {

std::optional<EuCount> choose_eu_count(std::optional<Topology> topology,
                                       std::optional<std::uint32_t> reported, Api api) {
  const std::uint64_t product = topology ? topology->eus() : 0;
  if (product == 0 || product > std::numeric_limits<std::uint32_t>::max()) topology.reset();
  if (reported == 0U) reported.reset();

  // On a tie OpenCL has two answers that agree, and Level Zero has a total that is confirmed.
  const bool opencl = api == Api::opencl;
  if (reported && (!topology || *reported < product || (*reported == product && !opencl))) {
    return EuCount{*reported, opencl ? EuCountSource::compute_units : EuCountSource::extension,
                   topology, reported};
  }
  if (!topology) return std::nullopt;
  return EuCount{static_cast<std::uint32_t>(product),
                 opencl ? EuCountSource::topology : EuCountSource::estimate, topology, reported};
}

std::string_view to_string(EuCountSource source) noexcept {
  switch (source) {
    case EuCountSource::topology: return "topology";
    case EuCountSource::compute_units: return "compute_units";
    case EuCountSource::extension: return "extension";
    case EuCountSource::estimate: return "estimate";
  }
  return "unknown";
}

}  // namespace oclze
