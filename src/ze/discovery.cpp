#include "ze/discovery.hpp"
#include <dlfcn.h>

#include <atomic>

#include "base/text.hpp"
#include "ze/info.hpp"

namespace oclze::ze {
namespace {

using Drivers = std::vector<ze_driver_handle_t>;
using Devices = std::vector<ze_device_handle_t>;

Result<Drivers> init_drivers(const Dispatch& ze, std::uint32_t types) {
  constexpr std::uint32_t init_driver_type_desc = 0x00020021;
  NumberExtension wanted{.type = init_driver_type_desc, .value = types};
  return enumerate(ze_driver_handle_t(), "zeInitDrivers",
                   [&](auto... list) { return ze.zeInitDrivers(list..., &wanted); });
}

Result<Drivers> running_drivers(const Dispatch& ze) {
  return enumerate(ze_driver_handle_t(), "zeDriverGet", ze.zeDriverGet);
}

/// Prefers zeInitDrivers, because the flags of a process's first zeInit bind its host as well.
Result<Drivers> find_drivers(const Dispatch& ze) {
  constexpr std::uint32_t gpus = 1;
  constexpr std::uint32_t npus = 2;
  auto drivers = init_drivers(ze, gpus | npus);
  if (drivers && !init_drivers(ze, gpus).value_or({}).empty()) return drivers;

  // The loader or the GPU's driver may be older than that call.
  const ze_result_t status = ze.zeInit(0);
  if (status == ZE_RESULT_ERROR_UNINITIALIZED) return std::move(drivers).value_or({});
  OCLZE_TRY(check("zeInit", status));
  return running_drivers(ze);
}

constinit std::atomic<bool> initialised_by_us{false};

Result<Drivers> initialise(const Dispatch& ze) {
  initialised_by_us = true;
  auto drivers = find_drivers(ze);
  // `oclze run` may miss an initialisation that is not linked to the loader, so it is told.
  static void* const tell_tracer = dlsym(RTLD_DEFAULT, "oclzeLevelZeroInitialised");
  if (tell_tracer != nullptr && drivers && !drivers->empty())
    reinterpret_cast<void (*)()>(tell_tracer)();
  return drivers;
}

Result<Devices> devices_of(const Dispatch& ze, ze_driver_handle_t driver) {
  return OCLZE_ZE_LIST(ze_device_handle_t(), ze, zeDeviceGet, driver);
}

DeviceType classify(ze_device_type_t type) {
  switch (type) {
    case ZE_DEVICE_TYPE_GPU: return DeviceType::gpu;
    case ZE_DEVICE_TYPE_CPU: return DeviceType::cpu;
    case ZE_DEVICE_TYPE_FPGA:
    case ZE_DEVICE_TYPE_VPU: return DeviceType::accelerator;
    default: return DeviceType::other;
  }
}

Result<bool> includes(const Dispatch& ze, ze_device_handle_t whole, ze_device_handle_t device) {
  if (whole == device) return true;
  const auto parts = OCLZE_TRY(sub_devices(ze, whole));
  for (ze_device_handle_t part : parts) {
    if (OCLZE_TRY(includes(ze, part, device))) return true;
  }
  return false;
}

/// The driver's listed device that is or includes this one; null if it is another driver's.
Result<ze_device_handle_t> root_in(const Dispatch& ze, ze_driver_handle_t driver,
                                   ze_device_handle_t device) {
  const auto roots = OCLZE_TRY(devices_of(ze, driver));
  for (ze_device_handle_t root : roots) {
    if (OCLZE_TRY(includes(ze, root, device))) return root;
  }
  // A combined hierarchy lists only tiles, and gives their card on request.
  for (ze_device_handle_t tile : roots) {
    if (OCLZE_TRY(includes(ze, device, tile))) return device;
  }
  return nullptr;
}

Result<Location> locate_among(const Dispatch& ze, const Drivers& drivers,
                              ze_device_handle_t device) {
  Error failure = make_error(ErrorKind::invalid_argument, "no driver lists the device");
  for (ze_driver_handle_t driver : drivers) {
    const auto root = root_in(ze, driver, device);
    if (root && *root != nullptr) return Location{driver, *root};
    if (!root) failure = root.error();
  }
  return failure;
}

void offer_devices(const Dispatch& ze, ze_driver_handle_t driver, std::size_t number,
                   Selection<ze_device_handle_t>& selection) {
  const auto note = [&](std::string_view problem) {
    selection.note(fmt::format("Level Zero driver {}: {}", number, problem));
  };
  const auto devices = devices_of(ze, driver);
  if (!devices) return note(devices.error().message);
  if (devices->empty()) return note("it has no devices");

  for (ze_device_handle_t device : *devices) {
    if (const auto properties = properties_of(ze, device)) {
      selection.offer(device, identity_of(*properties));
    } else {
      note("a device is left out: " + properties.error().message);
    }
  }
}

}  // namespace

Result<ze_device_properties_t> properties_of(const Dispatch& ze, ze_device_handle_t device,
                                             void* extension) {
  OCLZE_TRY(require(device, "device"));
  const ze_device_properties_t initial{ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES, extension};
  return OCLZE_ZE_INFO(initial, ze, zeDeviceGetProperties, device);
}

DeviceIdentity identity_of(const ze_device_properties_t& properties) {
  // A driver has no name or vendor of its own, so the device's vendor id decides.
  return {.type = classify(properties.type),
          .name = std::string(trim(text_in(properties.name))),
          .platform = "Level Zero",
          .vendor_id = properties.vendorId,
          .intel_platform = true};
}

Result<Devices> sub_devices(const Dispatch& ze, ze_device_handle_t device) {
  OCLZE_TRY(require(device, "device"));
  return OCLZE_ZE_LIST(ze_device_handle_t(), ze, zeDeviceGetSubDevices, device);
}

Result<Location> locate(const Dispatch& ze, ze_device_handle_t device) {
  OCLZE_TRY(require(device, "device"));
  // The host has initialised, or it would have no device. Doing so again in the other way would
  // have the loader rewrite its tables under the host's threads.
  if (!initialised_by_us) {
    if (auto location = locate_among(ze, running_drivers(ze).value_or({}), device)) return location;
  }
  const auto drivers = OCLZE_TRY(initialise(ze));
  return locate_among(ze, drivers, device);
}

Result<DeviceList<ze_device_handle_t>> find_devices(DeviceType type, VendorFilter vendor) {
  return with_loader([&](const Dispatch& ze) -> Result<DeviceList<ze_device_handle_t>> {
    Selection<ze_device_handle_t> selection(type, vendor);
    const auto drivers = loader().library ? initialise(ze) : loader().library.error();
    if (!drivers) {
      selection.note(drivers.error().message);
    } else if (drivers->empty()) {
      selection.note("no Level Zero driver: none is installed, or none found its hardware");
    } else {
      for (std::size_t i = 0; i < drivers->size(); ++i)
        offer_devices(ze, (*drivers)[i], i, selection);
    }
    return selection.finish();
  });
}

Result<void> check_device(ze_device_handle_t device, DeviceType type, VendorFilter vendor) {
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    const auto properties = OCLZE_TRY(properties_of(ze, device));
    return check_identity(identity_of(properties), type, vendor);
  });
}

Result<ze_driver_handle_t> platform_of(ze_device_handle_t device) {
  return with_loader([&](const Dispatch& ze) -> Result<ze_driver_handle_t> {
    return OCLZE_TRY(locate(ze, device)).driver;
  });
}

Result<ze_device_handle_t> root_device(ze_device_handle_t device) {
  return with_loader([&](const Dispatch& ze) -> Result<ze_device_handle_t> {
    return OCLZE_TRY(locate(ze, device)).root;
  });
}

Result<Devices> sub_devices(ze_device_handle_t device) {
  return with_loader([&](const Dispatch& ze) { return sub_devices(ze, device); });
}

Result<std::size_t> device_index(ze_device_handle_t device, VendorFilter vendor) {
  return with_loader([&](const Dispatch& ze) -> Result<std::size_t> {
    const auto location = OCLZE_TRY(locate(ze, device));
    const auto identity = identity_of(OCLZE_TRY(properties_of(ze, location.root)));
    OCLZE_TRY(check_identity(identity, DeviceType::any, vendor));
    const auto peers = OCLZE_TRY(find_devices(identity.type, vendor));
    return position_in(peers, location.root);
  });
}

}  // namespace oclze::ze
