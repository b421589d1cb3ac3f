#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include <oclze/discovery.hpp>

#include "base/error.hpp"

namespace oclze {

inline constexpr std::uint32_t intel_vendor_id = 0x8086;
inline constexpr std::uint32_t nvidia_vendor_id = 0x10DE;
inline constexpr std::string_view pocl_platform = "Portable Computing Language";

/// As much of a device as a search looks at.
struct DeviceIdentity {
  DeviceType type{};
  std::string name;
  std::string platform;
  std::uint32_t vendor_id = 0;
  /// A vendor id alone proves nothing: PoCL reports Intel's.
  bool intel_platform = false;

  bool intel() const { return intel_platform && vendor_id == intel_vendor_id; }
  bool intel_gpu() const { return intel() && type == DeviceType::gpu; }
};

/// Says why a device is not what was asked for.
Result<void> check_identity(const DeviceIdentity& device, DeviceType type, VendorFilter vendor);

/// For a command that needs a device of this API, with the notes of the search that found none.
Error no_device_error(std::string_view api, std::vector<std::string> notes);

/// Collects the devices that pass a filter, and a note for each one that the vendor filter drops.
template <class Device>
class Selection {
 public:
  Selection(DeviceType type, VendorFilter vendor) : type_(type), vendor_(vendor) {}

  void offer(Device device, const DeviceIdentity& identity) {
    ++offered_;
    if (!check_identity(identity, type_, VendorFilter::any)) return;
    ++of_right_type_;
    if (const auto passed = check_identity(identity, type_, vendor_)) {
      list_.devices.push_back(device);
    } else {
      note("left out by the Intel filter: " + passed.error().message);
    }
  }

  void note(std::string text) { list_.notes.push_back(std::move(text)); }

  DeviceList<Device> finish() {
    if (offered_ > 0 && of_right_type_ == 0) {
      note(fmt::format("no device is of type {}; {} of other types found", to_string(type_),
                       offered_));
    }
    return std::move(list_);
  }

 private:
  DeviceType type_;
  VendorFilter vendor_;
  std::size_t offered_ = 0;
  std::size_t of_right_type_ = 0;
  DeviceList<Device> list_;
};

template <class Device>
Result<std::size_t> position_in(const DeviceList<Device>& list, Device root) {
  const auto found = std::ranges::find(list.devices, root);
  if (found == list.devices.end()) {
    return make_error(ErrorKind::invalid_argument, "no driver lists the device");
  }
  return static_cast<std::size_t>(found - list.devices.begin());
}

}  // namespace oclze
