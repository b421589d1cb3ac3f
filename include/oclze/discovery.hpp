#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <oclze/export.hpp>

namespace oclze {

enum class Api { opencl, level_zero };

/// `any` selects every type in a search. No device has it.
enum class DeviceType { gpu, cpu, accelerator, other, any };

enum class VendorFilter {
  intel,  ///< Devices with vendor id 0x8086 on a platform or driver from Intel.
  any,
};

/// What a search found.
template <class Device>
struct DeviceList {
  /// Root devices, in the loader's order. They need no release.
  std::vector<Device> devices;
  /// Why something is missing: no loader, a failing platform, or what the filter dropped.
  std::vector<std::string> notes;
};

/// "opencl" or "level-zero".
OCLZE_API std::string_view to_string(Api api) noexcept;
OCLZE_API std::string_view to_string(DeviceType type) noexcept;

}  // namespace oclze
