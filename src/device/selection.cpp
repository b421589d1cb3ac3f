#include "device/selection.hpp"

#include "base/text.hpp"

namespace oclze {

Result<void> check_identity(const DeviceIdentity& device, DeviceType type, VendorFilter vendor) {
  if (type != DeviceType::any && type != device.type) {
    return make_error(ErrorKind::invalid_argument, "'{}' is of type {}, not {}", device.name,
                      to_string(device.type), to_string(type));
  }
  if (vendor == VendorFilter::any || device.intel()) return {};
  if (!device.intel_platform) {
    return make_error(ErrorKind::invalid_argument, "'{}' is on '{}', which is not Intel's platform",
                      device.name, device.platform);
  }
  return make_error(ErrorKind::invalid_argument, "'{}' has vendor id {:#06x}, not Intel's {:#06x}",
                    device.name, device.vendor_id, intel_vendor_id);
}

Error no_device_error(std::string_view api, std::vector<std::string> notes) {
  notes.push_back(fmt::format("no {} device; 'oclze doctor' looks for the cause", api));
  return {.kind = ErrorKind::unsupported, .message = join(notes, "\n")};
}

}  // namespace oclze
