#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <oclze/architecture.hpp>
#include <oclze/discovery.hpp>
#include <oclze/eu_count.hpp>
#include <oclze/export.hpp>

namespace oclze {

struct Uuid {
  std::array<std::uint8_t, 16> bytes{};
};

struct PciAddress {
  std::uint32_t domain = 0;
  std::uint32_t bus = 0;
  std::uint32_t device = 0;
  std::uint32_t function = 0;
};

/// What a driver says about a device. A fact that it does not give is an empty optional or list.
struct DeviceInfo {
  Api api{};
  DeviceType type{};
  std::string name;
  std::string platform;
  std::optional<std::string> vendor;
  std::uint32_t vendor_id = 0;
  /// Whether it passes `VendorFilter::intel`.
  bool intel = false;
  /// Intel's driver is running without hardware: it compiles, but nothing executes.
  bool simulated = false;

  /// The PCI device id of an Intel GPU.
  std::optional<std::uint32_t> device_id;
  std::optional<Uuid> uuid;
  std::optional<PciAddress> pci_address;
  std::optional<std::string> driver_version;
  /// The version of the API that the device supports, such as "3.0".
  std::optional<std::string> api_version;
  /// The newest SPIR-V that it takes, such as "1.2".
  std::optional<std::string> spirv_version;

  std::optional<Architecture> architecture;
  std::optional<IpVersion> ip_version;
  std::optional<EuCount> eu_count;
  std::optional<std::uint32_t> threads_per_eu;
  std::optional<std::uint32_t> max_clock_mhz;
  std::vector<std::uint32_t> sub_group_sizes;
  std::optional<std::uint64_t> max_group_size;

  std::optional<std::uint64_t> global_memory_bytes;
  std::optional<std::uint64_t> max_allocation_bytes;
  std::optional<std::uint64_t> local_memory_bytes;

  std::vector<std::string> extensions;

  bool has_extension(std::string_view extension) const {
    return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
  }
};

/// In the usual 8-4-4-4-12 form.
OCLZE_API std::string to_string(const Uuid& uuid);
/// As lspci prints it: "0000:03:00.0".
OCLZE_API std::string to_string(const PciAddress& address);

}  // namespace oclze
