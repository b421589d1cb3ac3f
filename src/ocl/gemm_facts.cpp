#include "device/gemm_facts.hpp"

#include "ocl/device.hpp"
#include "ocl/usm.hpp"

namespace oclze::ocl {
namespace {

AtomicSupport atomics_of(const Dispatch& cl, cl_device_id device, const DeviceInfo& known) {
  // The queries of cl_ext_float_atomics are newer than some headers.
  constexpr cl_device_info fp32 = 0x4231;
  constexpr cl_device_info fp64 = 0x4232;
  constexpr cl_device_info fp16 = 0x4233;
  const auto flags = [&](cl_device_info type, bool has_type) {
    const bool has_any = has_type && known.has_extension("cl_ext_float_atomics");
    return has_any ? info<cl_bitfield>(cl, device, type).value_or(0) : 0;
  };
  return atomics_from(known.has_extension("cl_khr_int64_base_atomics"),
                      flags(fp16, known.has_extension("cl_khr_fp16")), flags(fp32, true),
                      flags(fp64, known.has_extension("cl_khr_fp64")));
}

}  // namespace

void add_gemm_facts(const Dispatch& cl, cl_device_id device, DeviceInfo& known) {
  known.cache_bytes = plausible_cache_bytes(
      info<cl_ulong>(cl, device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE).value_or(0));
  if (const auto line = info<cl_uint>(cl, device, CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE).value_or(0))
    known.cache_line_bytes = line;
  known.usm = usm_support(cl, device);
  if (!known.extensions.empty()) {
    known.bfloat16 = known.has_extension("cl_intel_bfloat16_conversions");
    known.atomics = atomics_of(cl, device, known);
  }
  if (known.type != DeviceType::gpu) return;

  if (const auto unified = info<cl_bool>(cl, device, CL_DEVICE_HOST_UNIFIED_MEMORY))
    known.integrated = *unified != CL_FALSE;
  if (!known.intel) return;
  if (const auto features = info<cl_bitfield>(cl, device, CL_DEVICE_FEATURE_CAPABILITIES_INTEL))
    known.systolic = (*features & CL_DEVICE_FEATURE_FLAG_DPAS_INTEL) != 0;
  add_facts_of_generation(known, known.architecture);
}

}  // namespace oclze::ocl
