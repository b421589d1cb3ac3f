#include <algorithm>

#include <oclze/ocl/device.hpp>
#include <oclze/ocl/discovery.hpp>
#include <oclze/ze/device.hpp>
#include <oclze/ze/discovery.hpp>

#include "base/error.hpp"
#include "replay/rig.hpp"

namespace oclze::replay {
namespace {

struct Listed {
  DeviceInfo info;
  std::size_t position;
};

template <class Device>
void add_listed(const Result<DeviceList<Device>>& found, std::vector<Listed>& all) {
  using ocl::device_info;
  using ze::device_info;
  for (std::size_t i = 0; found && i < found->devices.size(); ++i) {
    if (auto info = device_info(found->devices[i])) all.push_back({*std::move(info), i});
  }
}

bool can_build(const DeviceInfo& device, const capture::Launch& launch) {
  return std::ranges::all_of(launch.program.units, [&](const capture::Unit& unit) {
    if (unit.kind == InputKind::spirv) return device.spirv_version.has_value();
    if (unit.kind == InputKind::source && device.api == Api::opencl) return true;
    return device.vendor_id == launch.device.vendor_id &&
           (device.platform == launch.device.platform || device.name == launch.device.name);
  });
}

Result<Listed> choose(const std::vector<Listed>& all, const capture::Launch& launch) {
  const capture::Device& captured = launch.device;
  const auto likeness = [&](const Listed& each) {
    const DeviceInfo& info = each.info;
    return std::tuple(can_build(info, launch), info.name == captured.name, info.api == captured.api,
                      info.platform == captured.platform, info.type == DeviceType::gpu);
  };
  const auto best = std::ranges::max_element(all, {}, likeness);
  if (best == all.end())
    return make_error(ErrorKind::unsupported, "there is no device; 'oclze doctor' says why");
  if (can_build(best->info, launch) || best->info.name == captured.name) return *best;
  const bool is_spirv = launch.program.units.front().kind == InputKind::spirv;
  return make_error(ErrorKind::unsupported, "no device here takes {} that was captured on '{}'",
                    is_spirv ? "SPIR-V, which is the program" : "the binary", captured.name);
}

}  // namespace

Result<std::unique_ptr<Rig>> open_rig(const capture::Launch& launch,
                                      std::optional<std::size_t> number, bool only_buffers) {
  std::vector<Listed> all;
  add_listed(ocl::find_devices(DeviceType::any, VendorFilter::any), all);
  if (!number || *number >= all.size())
    add_listed(ze::find_devices(DeviceType::any, VendorFilter::any), all);
  if (number && *number >= all.size()) {
    return make_error(ErrorKind::invalid_argument, "no device {}: 'oclze devices' lists {}, from 0",
                      *number, all.size());
  }
  const Listed chosen = number ? all[*number] : OCLZE_TRY(choose(all, launch));
  auto rig =
      OCLZE_TRY(chosen.info.api == Api::opencl ? open_ocl_rig(launch, chosen.position, only_buffers)
                                               : open_ze_rig(launch, chosen.position));
  rig->device = chosen.info;
  return rig;
}

}  // namespace oclze::replay
