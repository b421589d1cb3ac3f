#include "ocl/kernel.hpp"

#include <algorithm>

#include "base/kernel_names.hpp"
#include "base/text.hpp"
#include "binary/scratch.hpp"
#include "ocl/binary.hpp"
#include "ocl/held_handles.hpp"
#include "ocl/info.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl {
namespace {

/// CL_KERNEL_REGISTER_COUNT_INTEL, which is newer than many headers.
constexpr cl_kernel_work_group_info register_count_intel = 0x425B;

/// This may run at each launch, so a refusal must not cost the wording of an error.
template <class T>
std::optional<T> ask_group_info(const Dispatch& cl, cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name) {
  T value{};
  const cl_int status =
      cl.clGetKernelWorkGroupInfo(kernel, device, name, sizeof value, &value, nullptr);
  return status == CL_SUCCESS ? std::optional(value) : std::nullopt;
}

std::optional<std::uint32_t> simd_width(cl_kernel kernel, cl_device_id device,
                                        const DeviceTraits& traits, std::size_t group_size) {
  if (traits.warp_size) return traits.warp_size;
  if (traits.sub_group_info == nullptr) return std::nullopt;

  std::size_t width = 0;
  const cl_int status =
      traits.sub_group_info(kernel, device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                            sizeof group_size, &group_size, sizeof width, &width, nullptr);
  if (status != CL_SUCCESS || width == 0) return std::nullopt;
  return static_cast<std::uint32_t>(width);
}

}  // namespace

Result<std::vector<std::string>> kernel_names(const Dispatch& cl, cl_program program) {
  auto list = OCLZE_TRY(info<std::string>(cl, program, CL_PROGRAM_KERNEL_NAMES));
  if (list.empty()) {
    const auto built = OCLZE_TRY(built_devices(cl, program));
    Owned<cl_program> copy;
    if (!built.empty()) copy = OCLZE_TRY(isolate_device(cl, program, built.front()));
    if (copy) list = OCLZE_TRY(info<std::string>(cl, copy.get(), CL_PROGRAM_KERNEL_NAMES));
  }
  return sorted_kernel_names(split(list, ";"));
}

Kernel hand_out(Owned<cl_kernel> kernel) {
  held_handles::add(kernel.get());
  return Kernel(kernel.release());
}

std::string_view name_or_unnamed(const Dispatch& cl, cl_kernel kernel, std::string& buffer) {
  std::size_t size = 0;
  if (cl.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, buffer.size(), buffer.data(), &size) ==
          CL_SUCCESS &&
      size > 0 && size <= buffer.size())
    return std::string_view(buffer).substr(0, buffer.find('\0'));
  buffer = info<std::string>(cl, kernel, CL_KERNEL_FUNCTION_NAME).value_or(unnamed_kernel);
  buffer.resize(std::max<std::size_t>(2 * buffer.size(), 128));
  return std::string_view(buffer).substr(0, buffer.find('\0'));
}

cl_program program_of(const Dispatch& cl, cl_kernel kernel) {
  cl_program program = nullptr;
  cl.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, size_of<cl_program>, &program, nullptr);
  return program;
}

std::optional<std::uint64_t> local_bytes_of(const Dispatch& cl, cl_kernel kernel,
                                            cl_device_id device) {
  return ask_group_info<cl_ulong>(cl, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE);
}

KernelResources resources_of(const Dispatch& cl, cl_kernel kernel, cl_device_id device,
                             const DeviceTraits& traits) {
  const auto ask = [&]<class T>(cl_kernel_work_group_info name, T /*type*/) {
    return ask_group_info<T>(cl, kernel, device, name);
  };
  KernelResources resources{
      .local_bytes = local_bytes_of(cl, kernel, device),
      .private_bytes = ask(CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong()),
      .max_group_size = ask(CL_KERNEL_WORK_GROUP_SIZE, std::size_t()),
  };
  if (resources.max_group_size) {
    resources.simd_width = simd_width(kernel, device, traits, *resources.max_group_size);
  }
  if (traits.identity.intel_gpu()) {
    resources.driver_spill_bytes = ask(CL_KERNEL_SPILL_MEM_SIZE_INTEL, cl_ulong());
    if (resources.driver_spill_bytes == 0U) resources.spill_bytes = 0;
    resources.registers = ask(register_count_intel, cl_uint());
  }
  return resources;
}

Result<std::vector<std::string>> kernel_names(cl_program program) {
  return with_loader([&](const Dispatch& cl) { return kernel_names(cl, program); });
}

Result<Kernel> create_kernel(cl_program program, std::string_view name) {
  return with_loader([&](const Dispatch& cl) -> Result<Kernel> {
    auto kernel = OCLZE_CL_CREATE(cl, clCreateKernel, program, std::string(name).c_str());
    if (kernel) return hand_out(*std::move(kernel));
    if (kernel.error().native_code != CL_INVALID_KERNEL_NAME) return kernel.error();
    return no_such_kernel(name, kernel_names(cl, program).value_or({}), kernel.error());
  });
}

Result<std::string> kernel_name(cl_kernel kernel) {
  return with_loader(
      [&](const Dispatch& cl) { return info<std::string>(cl, kernel, CL_KERNEL_FUNCTION_NAME); });
}

Result<KernelResources> kernel_resources(cl_kernel kernel, cl_device_id device) {
  return with_loader([&](const Dispatch& cl) -> Result<KernelResources> {
    const auto traits = OCLZE_TRY(device_traits(cl, device));
    if (traits.identity.intel_gpu()) {  // Its driver would crash, and not refuse.
      cl_program program = OCLZE_TRY(info<cl_program>(cl, kernel, CL_KERNEL_PROGRAM));
      OCLZE_TRY(check_built_for(cl, program, device));
    }
    // Every driver answers this, so a refusal means a bad kernel or device, not an unknown figure.
    OCLZE_TRY(info<std::size_t>(cl, kernel, device, CL_KERNEL_WORK_GROUP_SIZE));
    KernelResources resources = resources_of(cl, kernel, device, traits);
    if (traits.identity.intel_gpu())
      binary::settle_scratch_of_driver(resources, kernel_isa(kernel, device).value_or({}));
    return resources;
  });
}

}  // namespace oclze::ocl
