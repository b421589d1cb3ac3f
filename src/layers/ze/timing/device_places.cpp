// A device cannot be asked for its position, so that is noted when the program lists it.

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/identities.hpp"
#include "layers/ze/timing/hooks.hpp"
#include "ze/device.hpp"

namespace oclze::ze_tracer::timing {
namespace {

struct Listed {
  std::size_t root = 0;
  std::size_t part = 0;
  std::optional<trace::DevicePlace> place;
};

auto& listed_devices() { return immortal<recorder::ByHandle<ze_device_handle_t, Listed>>(); }

void roots_listed(ze_device_get_params_t& p) {
  for (std::size_t i = 0; *p.pphDevices != nullptr && i < **p.ppCount; ++i)
    listed_devices().change((*p.pphDevices)[i], [&](Listed& device) { device.root = i; });
}

void parts_listed(ze_device_get_sub_devices_params_t& p) {
  const std::size_t root = listed_devices().get(*p.phDevice).root;
  for (std::size_t i = 0; *p.pphSubdevices != nullptr && i < **p.ppCount; ++i)
    listed_devices().change((*p.pphSubdevices)[i], [&](Listed& device) {
      device = {root, i + 1, device.place};
    });
}

}  // namespace

trace::DevicePlace place_of(ze_device_handle_t device) {
  Listed listed = listed_devices().get(device);
  if (!listed.place) {
    listed.place = recorder::place_of(ze::device_info(api(), device), listed.root, listed.part);
    listed_devices().set(device, listed);
  }
  return *listed.place;
}

void hook_devices(Chain& chain) {
  chain.after<roots_listed>(fn::zeDeviceGet);
  chain.after<parts_listed>(fn::zeDeviceGetSubDevices);
}

}  // namespace oclze::ze_tracer::timing
