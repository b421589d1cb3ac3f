#include <algorithm>
#include <tuple>

#include <oclze/device_info.hpp>

namespace oclze {
namespace {

bool same_uuid(const DeviceInfo& a, const DeviceInfo& b) {
  return a.uuid && b.uuid && a.uuid->bytes == b.uuid->bytes;
}

bool same_address(const DeviceInfo& a, const DeviceInfo& b) {
  const auto fields = [](const PciAddress& p) {
    return std::tie(p.domain, p.bus, p.device, p.function);
  };
  return a.pci_address && b.pci_address && fields(*a.pci_address) == fields(*b.pci_address);
}

}  // namespace

std::optional<std::size_t> find_same_device(const DeviceInfo& device,
                                            const std::vector<DeviceInfo>& candidates) noexcept {
  // Tiles share an address, and old drivers give identical cards one UUID, so neither always
  // decides.
  for (const auto same : {same_uuid, same_address}) {
    const auto matches = [&](const DeviceInfo& other) { return same(device, other); };
    if (std::ranges::count_if(candidates, matches) != 1) continue;
    return static_cast<std::size_t>(std::ranges::find_if(candidates, matches) - candidates.begin());
  }
  return std::nullopt;
}

}  // namespace oclze
