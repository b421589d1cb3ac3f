#include "ocl/device.hpp"

#include "base/text.hpp"
#include "device/architecture.hpp"
#include "device/eu_count.hpp"
#include "device/flags.hpp"
#include "device/simulated.hpp"
#include "ocl/discovery.hpp"
#include "ocl/info.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl {
namespace {

/// Asks a device for facts that it need not give.
struct Facts {
  const Dispatch& cl;
  cl_device_id device;

  template <class T>
  std::optional<T> get(cl_device_info name) const {
    return if_known(info<T>(cl, device, name));
  }

  /// For a quantity that cannot be zero, zero is a driver's way of not knowing.
  template <class T>
  std::optional<T> positive(cl_device_info name) const {
    const auto value = get<T>(name);
    return value == T{0} ? std::nullopt : value;
  }

  std::optional<std::string> text(cl_device_info name) const {
    std::string value(trim(get<std::string>(name).value_or("")));
    return value.empty() ? std::nullopt : std::optional(value);
  }
};

std::optional<EuCount> count_eus(const Facts& facts, const DeviceIdentity& identity) {
  std::optional<Topology> topology;
  // Intel's CPU runtime answers these too, but it has no EUs.
  if (identity.intel_gpu()) {
    topology = {facts.get<cl_uint>(CL_DEVICE_NUM_SLICES_INTEL).value_or(0),
                facts.get<cl_uint>(CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL).value_or(0),
                facts.get<cl_uint>(CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL).value_or(0)};
  }
  return choose_eu_count(topology, facts.get<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS));
}

std::optional<std::uint32_t> warp_size(const Facts& facts, const DeviceIdentity& identity) {
  if (identity.vendor_id != nvidia_vendor_id) return std::nullopt;
  return facts.positive<cl_uint>(CL_DEVICE_WARP_SIZE_NV);
}

std::optional<std::string> newest_version(const std::vector<std::string>& texts) {
  std::optional<Version> newest;
  for (const auto& text : texts) {
    const auto version = parse_version(text);
    if (version && (!newest || version->at_least(*newest))) newest = version;
  }
  if (!newest) return std::nullopt;
  return fmt::format("{}.{}", newest->major, newest->minor);
}

void add_versions(const Facts& facts, DeviceInfo& device) {
  device.driver_version = facts.text(CL_DRIVER_VERSION);
  device.api_version = newest_version({facts.text(CL_DEVICE_VERSION).value_or("")});
  auto languages = split(facts.text(CL_DEVICE_IL_VERSION).value_or(""), " ");
  std::erase_if(languages, [](const std::string& name) { return !name.starts_with("SPIR-V"); });
  device.spirv_version = newest_version(languages);
}

void add_addresses(const Facts& facts, DeviceInfo& device) {
  // Intel's older drivers answer these without listing the extensions.
  if (const auto uuid = facts.get<Uuid>(CL_DEVICE_UUID_KHR); uuid && uuid->bytes != Uuid().bytes) {
    device.uuid = uuid;
  }
  if (const auto pci = facts.get<cl_device_pci_bus_info_khr>(CL_DEVICE_PCI_BUS_INFO_KHR)) {
    device.pci_address = {pci->pci_domain, pci->pci_bus, pci->pci_device, pci->pci_function};
  }
}

void add_intel_gpu_facts(const Facts& facts, DeviceInfo& device) {
  device.simulated = intel_gpu_is_simulated();
  device.device_id = facts.positive<cl_uint>(CL_DEVICE_ID_INTEL);
  device.threads_per_eu = facts.positive<cl_uint>(CL_DEVICE_NUM_THREADS_PER_EU_INTEL);
  if (const auto ip = facts.positive<cl_uint>(CL_DEVICE_IP_VERSION_INTEL)) {
    device.ip_version = decode_ip_version(*ip);
    device.architecture = architecture_of(*ip);
  }
}

void add_capabilities(const Facts& facts, DeviceInfo& device) {
  const auto shape = facts.get<std::vector<std::size_t>>(CL_DEVICE_MAX_WORK_ITEM_SIZES);
  if (shape) device.max_group_shape.assign(shape->begin(), shape->end());
  if (const auto ns = facts.positive<std::size_t>(CL_DEVICE_PROFILING_TIMER_RESOLUTION)) {
    device.timer_resolution_ns = static_cast<double>(*ns);
  }
  const auto flags = [&](cl_device_info name) -> std::optional<std::vector<std::string>> {
    const auto bits = facts.get<cl_device_fp_config>(name);
    if (!bits) return std::nullopt;
    return flag_names(*bits, {"denorm", "inf_nan", "round_to_nearest", "round_to_zero",
                              "round_to_inf", "fma", "soft_float", "rounded_divide_sqrt"});
  };
  device.fp16_flags = flags(CL_DEVICE_HALF_FP_CONFIG);
  device.fp32_flags = flags(CL_DEVICE_SINGLE_FP_CONFIG);
  device.fp64_flags = flags(CL_DEVICE_DOUBLE_FP_CONFIG);
  device.max_arguments_bytes = facts.positive<std::size_t>(CL_DEVICE_MAX_PARAMETER_SIZE);
  device.printf_buffer_bytes = facts.positive<std::size_t>(CL_DEVICE_PRINTF_BUFFER_SIZE);
}

std::vector<std::uint32_t> sub_group_sizes(const Facts& facts, const DeviceIdentity& identity) {
  if (const auto warp = warp_size(facts, identity)) return {*warp};
  const auto sizes = facts.get<std::vector<std::size_t>>(CL_DEVICE_SUB_GROUP_SIZES_INTEL);
  if (!sizes) return {};
  return {sizes->begin(), sizes->end()};
}

}  // namespace

Result<DeviceTraits> device_traits(const Dispatch& cl, cl_device_id device) {
  const auto identity = OCLZE_TRY(identify(cl, device));
  const auto platform = OCLZE_TRY(platform_of(cl, device));
  const Facts facts{cl, device};
  DeviceTraits traits{identity, platform, warp_size(facts, identity)};
  if (platform.version.at_least({2, 1})) {
    traits.sub_group_info = cl.clGetKernelSubGroupInfo;
  } else if (contains(facts.text(CL_DEVICE_EXTENSIONS).value_or(""), "_subgroups")) {
    // The name is checked first: the loader has this address whether or not the driver does.
    traits.sub_group_info =
        platform.extension<decltype(traits.sub_group_info)>(cl, "clGetKernelSubGroupInfoKHR");
  }
  return traits;
}

Result<DeviceInfo> device_info(const Dispatch& cl, cl_device_id device) {
  const auto identity = OCLZE_TRY(identify(cl, device));
  const Facts facts{cl, device};
  DeviceInfo result{
      .api = Api::opencl,
      .type = identity.type,
      .name = identity.name,
      .platform = identity.platform,
      .vendor = facts.text(CL_DEVICE_VENDOR),
      .vendor_id = identity.vendor_id,
      .intel = identity.intel(),
      .eu_count = count_eus(facts, identity),
      .max_clock_mhz = facts.positive<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY),
      .sub_group_sizes = sub_group_sizes(facts, identity),
      .max_group_size = facts.positive<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .global_memory_bytes = facts.positive<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE),
      .max_allocation_bytes = facts.positive<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .local_memory_bytes = facts.get<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE),
      .extensions = split(facts.text(CL_DEVICE_EXTENSIONS).value_or(""), " "),
  };
  add_versions(facts, result);
  add_addresses(facts, result);
  add_capabilities(facts, result);
  if (identity.intel_gpu()) add_intel_gpu_facts(facts, result);
  add_gemm_facts(cl, device, result);
  return result;
}

Result<DeviceInfo> device_info(cl_device_id device) {
  return with_loader([&](const Dispatch& cl) { return device_info(cl, device); });
}

Result<EuCount> eu_count(cl_device_id device) {
  return with_loader([&](const Dispatch& cl) -> Result<EuCount> {
    const auto identity = OCLZE_TRY(identify(cl, device));
    if (const auto count = count_eus({cl, device}, identity)) return *count;
    return make_error(ErrorKind::unsupported, "'{}' gives neither a topology nor compute units",
                      identity.name);
  });
}

Result<Context> create_context(cl_device_id device) {
  return with_loader([&](const Dispatch& cl) -> Result<Context> {
    cl_platform_id platform = OCLZE_TRY(platform_of(device));
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
    auto context =
        OCLZE_TRY(OCLZE_CL_CREATE(cl, clCreateContext, properties, 1U, &device, nullptr, nullptr));
    return Context(context.release());
  });
}

Result<Queue> create_queue(cl_context context, cl_device_id device,
                           cl_command_queue_properties properties) {
  return with_loader([&](const Dispatch& cl) -> Result<Queue> {
    auto queue = OCLZE_TRY(OCLZE_CL_CREATE(cl, clCreateCommandQueue, context, device, properties));
    return Queue(queue.release());
  });
}

}  // namespace oclze::ocl
