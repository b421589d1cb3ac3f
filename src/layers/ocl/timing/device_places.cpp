#include "layers/ocl/timing/device_places.hpp"

#include <algorithm>
#include <optional>

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/identities.hpp"
#include "ocl/device.hpp"
#include "ocl/discovery.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::timing {
namespace {

std::size_t position_of(cl_device_id root) {
  auto* platform = ocl::info<cl_platform_id>(driver, root, CL_DEVICE_PLATFORM).value_or(nullptr);
  cl_uint count = 0;
  if (platform == nullptr ||
      driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS)
    return 0;
  std::vector<cl_device_id> all(count);
  driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, all.data(), nullptr);
  return static_cast<std::size_t>(std::ranges::find(all, root) - all.begin());
}

/// A sub-device cannot be asked for its position, so those of a root are numbered as they are used.
std::size_t number_within(cl_device_id root, cl_device_id device) {
  std::size_t number = 0;
  immortal<recorder::ByHandle<cl_device_id, std::map<cl_device_id, std::size_t>>>().change(
      root,
      [&](auto& parts) { number = parts.try_emplace(device, parts.size() + 1).first->second; });
  return number;
}

}  // namespace

trace::DevicePlace place_of(cl_device_id device) {
  auto& roots = immortal<recorder::ByHandle<cl_device_id, std::optional<trace::DevicePlace>>>();
  cl_device_id root = ocl::root_device(driver, device).value_or(device);
  auto place = roots.get(root);
  if (!place) {
    place = recorder::place_of(ocl::device_info(driver, root), position_of(root), 0);
    roots.set(root, place);
  }
  if (device != root) place->index += static_cast<std::uint16_t>(number_within(root, device));
  return *place;
}

}  // namespace oclze::ocl_layer::timing
