#include "ocl/discovery.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ocl/info.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl {
namespace {

/// Calls a function that takes (capacity, items, count): once for the count, once for the items.
template <class Item, class Function>
Result<std::vector<Item>> enumerate(const char* call, cl_int status_if_none, Function function) {
  cl_uint count = 0;
  const cl_int status = function(0U, nullptr, &count);
  if (status == status_if_none) return std::vector<Item>();
  OCLZE_TRY(check(call, status));
  std::vector<Item> items(count);
  if (count > 0) OCLZE_TRY(check(call, function(count, items.data(), nullptr)));
  return items;
}

DeviceType classify(cl_device_type type, std::string_view platform) {
  // Intel's FPGA emulator runs on the CPU, but is no device to give a CPU's or GPU's work to.
  if (contains(platform, "FPGA Emulation")) return DeviceType::accelerator;
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return DeviceType::gpu;
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return DeviceType::cpu;
  if ((type & CL_DEVICE_TYPE_ACCELERATOR) != 0) return DeviceType::accelerator;
  return DeviceType::other;
}

void offer_devices(const Dispatch& cl, cl_platform_id platform,
                   Selection<cl_device_id>& selection) {
  const auto note = [&](std::string_view problem) {
    const auto name = info<std::string>(cl, platform, CL_PLATFORM_NAME).value_or("unnamed");
    selection.note(fmt::format("OpenCL platform '{}': {}", name, problem));
  };
  const auto devices = enumerate<cl_device_id>(
      "clGetDeviceIDs", CL_DEVICE_NOT_FOUND,
      [&](auto... list) { return cl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, list...); });
  if (!devices) return note(devices.error().message);
  if (devices->empty()) return note("it has no devices");

  for (cl_device_id device : *devices) {
    if (const auto identity = identify(cl, device)) {
      selection.offer(device, *identity);
    } else {
      note("a device is left out: " + identity.error().message);
    }
  }
}

Result<bool> is_in_context(const Dispatch& cl, cl_device_id device, cl_context context) {
  const auto members = OCLZE_TRY(info<std::vector<cl_device_id>>(cl, context, CL_CONTEXT_DEVICES));
  const auto lineage = OCLZE_TRY(lineage_of(cl, device));
  const auto listed = std::ranges::find_first_of(lineage, members);
  if (listed == lineage.end()) return false;
  // PoCL lists a sub-device as its root, and drivers differ on whether a root admits its parts.
  return *listed == device || OCLZE_CL_CREATE(cl, clCreateCommandQueue, context, device, 0UL).ok();
}

}  // namespace

Result<std::vector<cl_platform_id>> list_platforms(const Dispatch& cl) {
  return enumerate<cl_platform_id>("clGetPlatformIDs", CL_PLATFORM_NOT_FOUND_KHR,
                                   cl.clGetPlatformIDs);
}

Result<DeviceIdentity> identify(const Dispatch& cl, cl_device_id device) {
  cl_platform_id platform = OCLZE_TRY(info<cl_platform_id>(cl, device, CL_DEVICE_PLATFORM));
  const auto platform_name = OCLZE_TRY(info<std::string>(cl, platform, CL_PLATFORM_NAME));
  const auto platform_vendor = OCLZE_TRY(info<std::string>(cl, platform, CL_PLATFORM_VENDOR));
  const auto name = OCLZE_TRY(info<std::string>(cl, device, CL_DEVICE_NAME));
  const auto type = OCLZE_TRY(info<cl_device_type>(cl, device, CL_DEVICE_TYPE));
  const auto vendor_id = OCLZE_TRY(info<cl_uint>(cl, device, CL_DEVICE_VENDOR_ID));
  return DeviceIdentity{.type = classify(type, platform_name),
                        .name = std::string(trim(name)),
                        .platform = std::string(trim(platform_name)),
                        .vendor_id = vendor_id,
                        .intel_platform = platform_vendor.starts_with("Intel")};
}

Result<std::vector<cl_device_id>> lineage_of(const Dispatch& cl, cl_device_id device) {
  std::vector<cl_device_id> lineage;
  do {
    lineage.push_back(device);
    device = OCLZE_TRY(info<cl_device_id>(cl, device, CL_DEVICE_PARENT_DEVICE));
  } while (device != nullptr);
  return lineage;
}

Result<cl_device_id> root_device(const Dispatch& cl, cl_device_id device) {
  return OCLZE_TRY(lineage_of(cl, device)).back();
}

Result<DeviceList<cl_device_id>> find_devices(DeviceType type, VendorFilter vendor) {
  return with_loader([&](const Dispatch& cl) -> Result<DeviceList<cl_device_id>> {
    Selection<cl_device_id> selection(type, vendor);
    if (const auto& library = loader().library; !library) {
      selection.note(library.error().message);
      return selection.finish();
    }
    const auto platforms = OCLZE_TRY(list_platforms(cl));
    if (platforms.empty()) {
      selection.note("no OpenCL platform: no driver is installed, or none found its hardware");
    }
    for (cl_platform_id platform : platforms) offer_devices(cl, platform, selection);
    return selection.finish();
  });
}

Result<void> check_device(cl_device_id device, cl_context context, DeviceType type,
                          VendorFilter vendor) {
  return with_loader([&](const Dispatch& cl) -> Result<void> {
    const auto identity = OCLZE_TRY(identify(cl, device));
    if (!OCLZE_TRY(is_in_context(cl, device, context))) {
      return make_error(ErrorKind::invalid_argument, "'{}' is not in the context", identity.name);
    }
    return check_identity(identity, type, vendor);
  });
}

Result<cl_platform_id> platform_of(cl_device_id device) {
  return with_loader(
      [&](const Dispatch& cl) { return info<cl_platform_id>(cl, device, CL_DEVICE_PLATFORM); });
}

Result<cl_device_id> root_device(cl_device_id device) {
  return with_loader([&](const Dispatch& cl) { return root_device(cl, device); });
}

Result<std::vector<SubDevice>> sub_devices(cl_device_id device) {
  return with_loader([&](const Dispatch& cl) -> Result<std::vector<SubDevice>> {
    const auto domains =
        OCLZE_TRY(info<cl_device_affinity_domain>(cl, device, CL_DEVICE_PARTITION_AFFINITY_DOMAIN));
    if ((domains & CL_DEVICE_AFFINITY_DOMAIN_NUMA) == 0) return std::vector<SubDevice>();

    const cl_device_partition_property by_node[] = {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN,
                                                    CL_DEVICE_AFFINITY_DOMAIN_NUMA, 0};
    const auto parts = OCLZE_TRY(enumerate<cl_device_id>(
        "clCreateSubDevices", CL_DEVICE_PARTITION_FAILED,
        [&](auto... list) { return cl.clCreateSubDevices(device, by_node, list...); }));
    return std::vector<SubDevice>(parts.begin(), parts.end());
  });
}

Result<std::size_t> device_index(cl_device_id device, VendorFilter vendor) {
  return with_loader([&](const Dispatch& cl) -> Result<std::size_t> {
    cl_device_id root = OCLZE_TRY(root_device(cl, device));
    const auto identity = OCLZE_TRY(identify(cl, root));
    OCLZE_TRY(check_identity(identity, DeviceType::any, vendor));
    const auto peers = OCLZE_TRY(find_devices(identity.type, vendor));
    return position_in(peers, root);
  });
}

}  // namespace oclze::ocl
