#include "ocl/binary.hpp"

#include <algorithm>

#include <oclze/ocl/kernel.hpp>
#include <oclze/ocl/program.hpp>

#include "base/program_input.hpp"
#include "ocl/discovery.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl {
namespace {

/// CL_KERNEL_BINARY_PROGRAM_INTEL, which only the driver's own headers define.
constexpr cl_kernel_info kernel_isa_intel = 0x407D;

using Devices = std::vector<cl_device_id>;

/// The entry of `built` whose code runs on `device`: itself, or else its nearest ancestor.
Result<cl_device_id> builder_for(const Dispatch& cl, const Devices& built, cl_device_id device) {
  const auto lineage = OCLZE_TRY(lineage_of(cl, device));
  const auto found = std::ranges::find_first_of(lineage, built);
  if (found != lineage.end()) return *found;
  const auto identity = OCLZE_TRY(identify(cl, device));
  return make_error(ErrorKind::invalid_argument, "the program has not been built for '{}'",
                    identity.name);
}

Result<std::vector<Bytes>> all_binaries(const Dispatch& cl, cl_program program) {
  const auto sizes =
      OCLZE_TRY(info<std::vector<std::size_t>>(cl, program, CL_PROGRAM_BINARY_SIZES));
  std::vector<Bytes> binaries(sizes.begin(), sizes.end());
  std::vector<unsigned char*> destinations(binaries.size());
  std::ranges::transform(binaries, destinations.begin(), [](Bytes& bytes) { return bytes.data(); });
  OCLZE_TRY(OCLZE_CL_CALL(cl, clGetProgramInfo, program, CL_PROGRAM_BINARIES,
                          destinations.size() * sizeof(void*), destinations.data(), nullptr));
  return binaries;
}

}  // namespace

Result<Owned<cl_program>> create_from_binary(const Dispatch& cl, cl_context context,
                                             cl_device_id device, ByteView binary) {
  const unsigned char* data = binary.data();
  const std::size_t size = binary.size();
  auto program =
      OCLZE_CL_CREATE(cl, clCreateProgramWithBinary, context, 1U, &device, &size, &data, nullptr);
  if (!program && program.error().native_code == CL_INVALID_BINARY) {
    return not_a_binary(std::move(program).error());
  }
  return program;
}

Result<std::string> log_of_building(const Dispatch& cl, cl_context context, cl_device_id device,
                                    ByteView binary, const std::string& options) {
  const auto program = OCLZE_TRY(create_from_binary(cl, context, device, binary));
  OCLZE_TRY(OCLZE_CL_CALL(cl, clBuildProgram, program.get(), 1, &device, options.c_str(), nullptr,
                          nullptr));
  return info<std::string>(cl, program.get(), device, CL_PROGRAM_BUILD_LOG);
}

Result<Devices> built_devices(const Dispatch& cl, cl_program program) {
  const auto all = OCLZE_TRY(info<Devices>(cl, program, CL_PROGRAM_DEVICES));
  Devices built;
  for (cl_device_id device : all) {
    const auto status =
        OCLZE_TRY(info<cl_build_status>(cl, program, device, CL_PROGRAM_BUILD_STATUS));
    if (status == CL_BUILD_SUCCESS) built.push_back(device);
  }
  return built;
}

Result<void> check_built_for(const Dispatch& cl, cl_program program, cl_device_id device) {
  const auto built = OCLZE_TRY(built_devices(cl, program));
  OCLZE_TRY(builder_for(cl, built, device));
  return {};
}

Result<Bytes> program_binary(const Dispatch& cl, cl_program program, cl_device_id device) {
  // The size is no guide to what was built: Intel gives the other devices a binary with no code.
  const auto built = OCLZE_TRY(built_devices(cl, program));
  cl_device_id builder = OCLZE_TRY(builder_for(cl, built, device));
  const auto all = OCLZE_TRY(info<Devices>(cl, program, CL_PROGRAM_DEVICES));
  auto binaries = OCLZE_TRY(all_binaries(cl, program));

  if (binaries.size() == all.size()) {
    Bytes& own = binaries[static_cast<std::size_t>(std::ranges::find(all, builder) - all.begin())];
    if (!own.empty()) return std::move(own);
  } else {
    // PoCL lists binaries for the built devices only, and does not say which devices those are.
    cl_context context = OCLZE_TRY(info<cl_context>(cl, program, CL_PROGRAM_CONTEXT));
    for (Bytes& binary : binaries) {
      if (create_from_binary(cl, context, builder, binary)) return std::move(binary);
    }
  }
  return make_error(ErrorKind::unsupported, "the driver gives no binary for this device");
}

Result<Owned<cl_program>> isolate_device(const Dispatch& cl, cl_program program,
                                         cl_device_id device) {
  const auto built = OCLZE_TRY(built_devices(cl, program));
  cl_device_id builder = OCLZE_TRY(builder_for(cl, built, device));
  const auto all = OCLZE_TRY(info<Devices>(cl, program, CL_PROGRAM_DEVICES));
  if (builder == all.front() && built.size() == 1) return Owned<cl_program>();

  const auto binary = OCLZE_TRY(program_binary(cl, program, builder));
  cl_context context = OCLZE_TRY(info<cl_context>(cl, program, CL_PROGRAM_CONTEXT));
  auto copy = OCLZE_TRY(create_from_binary(cl, context, builder, binary));
  OCLZE_TRY(OCLZE_CL_CALL(cl, clBuildProgram, copy.get(), 1, &builder, "", nullptr, nullptr));
  return copy;
}

Result<Bytes> isa_of(const Dispatch& cl, cl_kernel kernel) {
  auto isa = OCLZE_TRY(info<Bytes>(cl, kernel, kernel_isa_intel));
  if (isa.empty()) return make_error(ErrorKind::unsupported, "the driver gives no kernel ISA");
  return isa;
}

Result<Bytes> program_binary(cl_program program, cl_device_id device) {
  return with_loader([&](const Dispatch& cl) { return program_binary(cl, program, device); });
}

Result<Bytes> kernel_binary(cl_kernel kernel, cl_device_id device) {
  return with_loader([&](const Dispatch& cl) -> Result<Bytes> {
    cl_program program = OCLZE_TRY(info<cl_program>(cl, kernel, CL_KERNEL_PROGRAM));
    auto binary = program_binary(cl, program, device);
    if (binary || binary.error().native_code != CL_INVALID_PROGRAM) return binary;
    return in_context("this driver needs the caller to still hold the kernel's program",
                      std::move(binary).error());
  });
}

Result<Bytes> kernel_isa(cl_kernel kernel, cl_device_id device) {
  return with_loader([&](const Dispatch& cl) -> Result<Bytes> {
    const auto identity = OCLZE_TRY(identify(cl, device));
    if (!identity.intel_gpu()) {
      return make_error(ErrorKind::unsupported, "'{}' gives no kernel ISA; only Intel GPUs do",
                        identity.name);
    }
    cl_program program = OCLZE_TRY(info<cl_program>(cl, kernel, CL_KERNEL_PROGRAM));
    const auto copy = OCLZE_TRY(isolate_device(cl, program, device));
    if (!copy) return isa_of(cl, kernel);

    const auto name = OCLZE_TRY(info<std::string>(cl, kernel, CL_KERNEL_FUNCTION_NAME));
    const auto twin = OCLZE_TRY(OCLZE_CL_CREATE(cl, clCreateKernel, copy.get(), name.c_str()));
    return isa_of(cl, twin.get());
  });
}

}  // namespace oclze::ocl
