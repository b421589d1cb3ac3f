#include "ocl/dump.hpp"

#include <oclze/ocl/program.hpp>

#include "dump/dump.hpp"
#include "ocl/binary.hpp"
#include "ocl/cached_programs.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"
#include "ocl/nvidia.hpp"

namespace oclze::ocl {
namespace {

Result<std::vector<dump::Kernel>> describe_kernels(const Dispatch& cl, cl_program program,
                                                   cl_device_id device) {
  const auto traits = OCLZE_TRY(device_traits(cl, device));
  const bool has_isa = traits.identity.intel_gpu();
  Owned<cl_program> copy;
  if (has_isa) copy = OCLZE_TRY(isolate_device(cl, program, device));
  if (copy) program = copy.get();

  // A library of functions has no kernels to list, and is still worth dumping.
  std::vector<dump::Kernel> kernels;
  for (const auto& name : kernel_names(cl, program).value_or({})) {
    dump::Kernel& described = kernels.emplace_back(dump::Kernel{.name = name});
    const auto kernel = OCLZE_CL_CREATE(cl, clCreateKernel, program, name.c_str());
    if (!kernel) continue;
    described.resources = resources_of(cl, kernel->get(), device, traits);
    if (has_isa) described.isa = if_known(isa_of(cl, kernel->get()));
  }
  if (traits.warp_size && !kernels.empty()) {
    auto logged = nvidia_resources(cl, program, device).value_or({});
    for (dump::Kernel& kernel : kernels) {
      kernel.resources.registers = logged[kernel.name].registers;
      kernel.resources.spill_bytes = logged[kernel.name].spill_bytes;
    }
  }
  return kernels;
}

/// Asks a program what it was made from.
Result<std::pair<InputKind, Bytes>> recover_input(const Dispatch& cl, cl_program program,
                                                  cl_device_id device) {
  if (auto il = info<Bytes>(cl, program, CL_PROGRAM_IL).value_or({}); !il.empty()) {
    return std::pair(InputKind::spirv, std::move(il));
  }
  const auto source = info<std::string>(cl, program, CL_PROGRAM_SOURCE).value_or("");
  if (!source.empty()) return std::pair(InputKind::source, Bytes(source.begin(), source.end()));
  return std::pair(InputKind::binary, program_binary(cl, program, device).value_or({}));
}

}  // namespace

Result<std::uint64_t> dump_built(const Dispatch& cl, cl_program program, cl_device_id device,
                                 const ProgramInput& input,
                                 std::optional<std::uint64_t> duration_ns) {
  dump::Build build{.input = input, .succeeded = true, .duration_ns = duration_ns};
  build.device = OCLZE_TRY(device_info(cl, device));
  build.log = log_of(cl, program, device).value_or("");
  build.kernels = OCLZE_TRY(describe_kernels(cl, program, device));
  build.fetch_binary = [&] { return program_binary(cl, program, device); };
  return dump::write(build);
}

Result<std::uint64_t> dump_failed(const Dispatch& cl, cl_device_id device,
                                  const ProgramInput& input, const std::string& log,
                                  std::optional<std::uint64_t> duration_ns) {
  dump::Build build{.input = input, .log = log, .duration_ns = duration_ns};
  build.device = OCLZE_TRY(device_info(cl, device));
  return dump::write(build);
}

Result<std::uint64_t> dump_program(const Dispatch& cl, cl_program program, cl_device_id device,
                                   const SpecializationConstants& constants,
                                   std::optional<std::uint64_t> duration_ns) {
  const auto status =
      OCLZE_TRY(info<cl_build_status>(cl, program, device, CL_PROGRAM_BUILD_STATUS));
  if (status != CL_BUILD_SUCCESS && status != CL_BUILD_ERROR) {
    return make_error(ErrorKind::invalid_argument, "no build has finished for this device");
  }
  const auto options = OCLZE_TRY(info<std::string>(cl, program, device, CL_PROGRAM_BUILD_OPTIONS));
  const auto [kind, bytes] = OCLZE_TRY(recover_input(cl, program, device));
  const ProgramInput input{kind, bytes, options,
                           kind == InputKind::spirv ? constants : SpecializationConstants()};
  if (status == CL_BUILD_SUCCESS) return dump_built(cl, program, device, input, duration_ns);
  const auto log = info<std::string>(cl, program, device, CL_PROGRAM_BUILD_LOG).value_or("");
  return dump_failed(cl, device, input, log, duration_ns);
}

Result<void> dump_program(cl_program program, cl_device_id device) {
  if (!dump::wanted()) return {};
  return with_loader([&](const Dispatch& cl) -> Result<void> {
    OCLZE_TRY(dump_program(cl, program, device, {}, std::nullopt));
    return {};
  });
}

}  // namespace oclze::ocl
