#include <cstdlib>
#include <ctime>

#include "standin/ze/objects.hpp"

struct _ze_driver_handle_t {
};  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)

namespace standin::ze {
namespace {

constexpr std::size_t built_in_devices = 2;

bool initialised = false;

ze_result_t zeInit(ze_init_flags_t flags) {
  ++observations().initialisations;
  if (flags != 0 && (flags & ZE_INIT_FLAG_GPU_ONLY) == 0) return ZE_RESULT_ERROR_UNINITIALIZED;
  initialised = true;
  start_legacy_sysman_if_asked();
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeDriverGet(uint32_t* count, ze_driver_handle_t* list) {
  static _ze_driver_handle_t driver;
  if (!initialised) return ZE_RESULT_ERROR_UNINITIALIZED;
  return give(std::array{&driver}, count, list);
}

ze_result_t zeInitDrivers(uint32_t* count, ze_driver_handle_t* list, void* /*types*/) {
  ++observations().initialisations;
  initialised = true;
  start_legacy_sysman_if_asked();
  return standin::ze::zeDriverGet(count, list);
}

ze_result_t zeDriverGetApiVersion(ze_driver_handle_t /*driver*/, ze_api_version_t* version) {
  STANDIN_ENTER();
  *version = static_cast<ze_api_version_t>(script().api_version);
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeDriverGetProperties(ze_driver_handle_t /*driver*/,
                                  ze_driver_properties_t* properties) {
  STANDIN_ENTER();
  cleared(properties).driverVersion = 0x01030007;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeDriverGetExtensionProperties(ze_driver_handle_t /*driver*/, uint32_t* count,
                                           ze_driver_extension_properties_t* list) {
  STANDIN_ENTER();
  return give(std::array{ze_driver_extension_properties_t{ZE_EU_COUNT_EXT_NAME, 1 << 16}}, count,
              list);
}

ze_result_t zeDriverGetExtensionFunctionAddress(ze_driver_handle_t /*driver*/, const char* name,
                                                void** address) {
  STANDIN_ENTER();
  *address = extension_function(name);
  return *address != nullptr ? ZE_RESULT_SUCCESS : ZE_RESULT_ERROR_INVALID_ARGUMENT;
}

ze_result_t zeDeviceGet(ze_driver_handle_t /*driver*/, uint32_t* count, ze_device_handle_t* list) {
  STANDIN_ENTER();
  const char* hierarchy = std::getenv("ZE_FLAT_DEVICE_HIERARCHY");
  const bool flat = script().flat || (hierarchy != nullptr && std::strcmp(hierarchy, "FLAT") == 0);
  std::vector<ze_device_handle_t> listed;
  for (ze_device_handle_t device : whole_devices()) {
    const auto parts = flat && !device->tiles.empty() ? device->tiles : std::vector{device};
    listed.insert(listed.end(), parts.begin(), parts.end());
  }
  return give(listed, count, list);
}

ze_result_t zeDeviceGetSubDevices(ze_device_handle_t device, uint32_t* count,
                                  ze_device_handle_t* list) {
  STANDIN_ENTER();
  return give(device->tiles, count, list);
}

ze_result_t zeDeviceGetProperties(ze_device_handle_t device, ze_device_properties_t* properties) {
  STANDIN_ENTER();
  const bool in_hertz = properties->stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2;
  expect(!in_hertz || script().api_version >= ZE_API_VERSION_1_2,
         "a structure is newer than the driver");
  auto& out = cleared(properties);
  describe(*device, out);
  out.timerResolution = in_hertz ? device->timer.hertz : 1'000'000'000 / device->timer.hertz;
  out.timestampValidBits = device->timer.valid_bits;
  out.kernelTimestampValidBits = device->timer.kernel_valid_bits;

  auto* extension = static_cast<ze_eu_count_ext_t*>(out.pNext);
  if (extension != nullptr && extension->stype == ZE_STRUCTURE_TYPE_EU_COUNT_EXT) {
    extension->numTotalEUs = device->name == "plain" ? script().eu_count : out.numSlices * 96;
  }
  // The extension for the IP version has the same layout.
  const char* ip_version = std::getenv("ZE_STANDIN_IP_VERSION");
  if (extension != nullptr && extension->stype == 0x1000F && ip_version != nullptr)
    extension->numTotalEUs = static_cast<uint32_t>(std::stoul(ip_version, nullptr, 16));
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeDeviceGetComputeProperties(ze_device_handle_t /*device*/,
                                         ze_device_compute_properties_t* properties) {
  STANDIN_ENTER();
  *properties = {
      properties->stype, properties->pNext, 256, 256, 128, 64, 1000, 2000, 3000, 65536, 2,
      {16, 32}};
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeDeviceGetModuleProperties(ze_device_handle_t /*device*/,
                                        ze_device_module_properties_t* properties) {
  STANDIN_ENTER();
  auto& out = cleared(properties);
  out.spirvVersionSupported = ZE_MAKE_VERSION(1, 4);
  out.flags = ZE_DEVICE_MODULE_FLAG_FP16 | ZE_BIT(9);  // One is newer than any header.
  out.maxArgumentsSize = 2048;
  out.printfBufferSize = 4 << 20;
  out.nativeKernelSupported.id[1] = 0xAB;
  out.fp16flags = ZE_DEVICE_FP_FLAG_FMA;
  out.fp32flags = ZE_DEVICE_FP_FLAG_DENORM | ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeDeviceGetMemoryProperties(ze_device_handle_t device, uint32_t* count,
                                        ze_device_memory_properties_t* list) {
  STANDIN_ENTER();
  const ze_device_memory_properties_t memory{
      ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES, nullptr, 0, 1600, 128, 1ULL << 33, "HBM"};
  return give(std::vector(std::max<std::size_t>(device->tiles.size(), 1), memory), count, list);
}

ze_result_t zeDeviceGetCommandQueueGroupProperties(ze_device_handle_t /*device*/, uint32_t* count,
                                                   ze_command_queue_group_properties_t* list) {
  STANDIN_ENTER();
  std::array<ze_command_queue_group_properties_t, 2> groups{};
  groups.fill({ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES, nullptr,
               ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY, 16, 1});
  groups[compute_group].flags |= ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE;
  return give(groups, count, list);
}

ze_result_t zeDevicePciGetPropertiesExt(ze_device_handle_t device,
                                        ze_pci_ext_properties_t* properties) {
  STANDIN_ENTER();
  cleared(properties).address.bus = device->number;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeDeviceGetGlobalTimestamps(ze_device_handle_t device, uint64_t* host_ns,
                                        uint64_t* ticks) {
  STANDIN_ENTER();
  ++observations().clock_readings;
  follow_real_clock();
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);  // The specification names no clock.
  *host_ns = static_cast<uint64_t>(now.tv_sec * 1'000'000'000 + now.tv_nsec);
  *ticks = script().now & (~uint64_t{0} >> (64 - device->timer.valid_bits));
  return ZE_RESULT_SUCCESS;
}

}  // namespace

std::vector<ze_device_handle_t>& whole_devices() {
  static auto* const instance = new std::vector<ze_device_handle_t>{
      new _ze_device_handle_t{"plain", 3},
      new _ze_device_handle_t{"tiled",
                              4,
                              {},
                              {new _ze_device_handle_t{"tiled", 4, {}, {}, 0},
                               new _ze_device_handle_t{"tiled", 4, {}, {}, 1}}}};
  return *instance;
}

void describe(const _ze_device_handle_t& device, ze_device_properties_t& out) {
  set_text(out.name, device.name);
  out.type = ZE_DEVICE_TYPE_GPU;
  out.vendorId = 0x8086;
  out.flags = device.tile_index ? ZE_DEVICE_PROPERTY_FLAG_SUBDEVICE : 0;
  out.subdeviceId = device.tile_index.value_or(0);
  out.uuid.id[0] = device.number;
  out.uuid.id[15] = static_cast<uint8_t>(device.tile_index ? *device.tile_index + 1 : 0);
  out.numSlices = std::max(static_cast<uint32_t>(device.tiles.size()), 1U);
  out.numSubslicesPerSlice = 6;
  out.numEUsPerSubslice = 16;
  out.numThreadsPerEU = 7;
  out.physicalEUSimdWidth = 8;
  out.maxHardwareContexts = 65536;
}

void add_device(const Timer& timer) {
  // Kept for good, so that no later device has the same handle.
  static auto* const added = new std::deque<_ze_device_handle_t>();
  whole_devices().push_back(&added->emplace_back(_ze_device_handle_t{"added", 9, timer}));
}

void remove_added_devices() { whole_devices().resize(built_in_devices); }

}  // namespace standin::ze

extern "C" ze_result_t zeGetGlobalProcAddrTable(ze_api_version_t version,
                                                ze_global_dditable_t* pDdiTable) {
  pDdiTable->pfnInit = standin::ze::zeInit;
  // A loader from 1.10 on has a second slot, which headers 1.8 do not name.
  if (version >= ZE_MAKE_VERSION(1, 10) &&
      std::getenv("ZE_STANDIN_WITHOUT_INIT_DRIVERS") == nullptr) {
    reinterpret_cast<void**>(pDdiTable)[1] = reinterpret_cast<void*>(standin::ze::zeInitDrivers);
  }
  return ZE_RESULT_SUCCESS;
}

STANDIN_TABLE(zeGetDriverProcAddrTable, ze_driver_dditable_t) {
  table.pfnGet = standin::ze::zeDriverGet;
  table.pfnGetExtensionFunctionAddress = standin::ze::zeDriverGetExtensionFunctionAddress;
  table.pfnGetApiVersion = standin::ze::zeDriverGetApiVersion;
  table.pfnGetProperties = standin::ze::zeDriverGetProperties;
  table.pfnGetExtensionProperties = standin::ze::zeDriverGetExtensionProperties;
}

STANDIN_TABLE(zeGetDeviceProcAddrTable, ze_device_dditable_t) {
  table.pfnGet = standin::ze::zeDeviceGet;
  table.pfnGetSubDevices = standin::ze::zeDeviceGetSubDevices;
  table.pfnGetProperties = standin::ze::zeDeviceGetProperties;
  table.pfnGetComputeProperties = standin::ze::zeDeviceGetComputeProperties;
  table.pfnGetModuleProperties = standin::ze::zeDeviceGetModuleProperties;
  table.pfnGetMemoryProperties = standin::ze::zeDeviceGetMemoryProperties;
  table.pfnGetCommandQueueGroupProperties = standin::ze::zeDeviceGetCommandQueueGroupProperties;
  table.pfnPciGetPropertiesExt = standin::ze::zeDevicePciGetPropertiesExt;
  table.pfnGetGlobalTimestamps = standin::ze::zeDeviceGetGlobalTimestamps;
}
