#include "ocl/dump.hpp"

#include <oclze/ocl/program.hpp>

#include "binary/scratch.hpp"
#include "dump/dump.hpp"
#include "ocl/binary.hpp"
#include "ocl/cached_programs.hpp"
#include "ocl/info.hpp"
#include "ocl/kernel.hpp"
#include "ocl/nvidia.hpp"

namespace oclze::ocl {
namespace {

Result<std::vector<dump::Kernel>> describe_kernels(const Dispatch& cl, cl_program program,
                                                   cl_device_id device,
                                                   const DeviceTraits& traits) {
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
    if (described.isa) binary::settle_scratch_of_driver(described.resources, *described.isa);
  }
  return kernels;
}

/// Dumps a program that someone else built. It cannot be asked for its constants.
Result<std::uint64_t> dump_foreign(const Dispatch& cl, cl_program program, cl_device_id device) {
  const auto status =
      OCLZE_TRY(info<cl_build_status>(cl, program, device, CL_PROGRAM_BUILD_STATUS));
  if (status != CL_BUILD_SUCCESS && status != CL_BUILD_ERROR) {
    return make_error(ErrorKind::invalid_argument, "no build has finished for this device");
  }
  const auto options = OCLZE_TRY(info<std::string>(cl, program, device, CL_PROGRAM_BUILD_OPTIONS));
  auto code = code_of(cl, program);
  if (!code) code.emplace(InputKind::binary, program_binary(cl, program, device).value_or({}));
  const dump::Build build{.input = {code->first, code->second, options}};
  if (status == CL_BUILD_SUCCESS) return dump_built(cl, program, device, build);
  return dump_failed(cl, device, build,
                     info<std::string>(cl, program, device, CL_PROGRAM_BUILD_LOG).value_or(""));
}

}  // namespace

std::optional<std::pair<InputKind, Bytes>> code_of(const Dispatch& cl, cl_program program) {
  if (auto il = info<Bytes>(cl, program, CL_PROGRAM_IL).value_or({}); !il.empty())
    return std::pair(InputKind::spirv, std::move(il));
  const auto source = info<std::string>(cl, program, CL_PROGRAM_SOURCE).value_or("");
  if (source.empty()) return std::nullopt;
  return std::pair(InputKind::source, Bytes(source.begin(), source.end()));
}

dump::Attempt dump_attempt(const Dispatch& cl, cl_device_id device, const dump::Build& inputs) {
  return dump::attempt_if_wanted([&]() -> Result<dump::Build> {
    dump::Build build = inputs;
    build.device = OCLZE_TRY(device_info(cl, device));
    return build;
  });
}

Result<std::uint64_t> dump_built(const Dispatch& cl, cl_program program, cl_device_id device,
                                 dump::Build build, const ExtraCompiler* extra) {
  const auto traits = OCLZE_TRY(device_traits(cl, device));
  build.succeeded = true;
  build.device = OCLZE_TRY(device_info(cl, device));
  build.log = log_of(cl, program, device).value_or("");
  build.kernels = OCLZE_TRY(describe_kernels(cl, program, device, traits));
  build.fetch_binary = [&] {
    const bool compiles = traits.identity.platform == pocl_platform && !build.kernels.empty();
    return compiles && extra != nullptr ? extra->binary() : program_binary(cl, program, device);
  };
  const auto build_here = [&](ByteView binary, const std::string& options) -> Result<std::string> {
    cl_context context = OCLZE_TRY(info<cl_context>(cl, program, CL_PROGRAM_CONTEXT));
    return log_of_building(cl, context, device, binary, options);
  };
  build.add_slow_figures = [&](std::vector<dump::Kernel>& kernels) {
    if (!traits.warp_size || kernels.empty()) return;
    auto logged =
        nvidia_resources(cl, program, device, extra != nullptr ? extra->log_of : build_here)
            .value_or({});
    for (dump::Kernel& kernel : kernels) {
      kernel.resources.registers = logged[kernel.name].registers;
      kernel.resources.spill_bytes = logged[kernel.name].spill_bytes;
    }
  };
  return dump::write(build);
}

Result<std::uint64_t> dump_failed(const Dispatch& cl, cl_device_id device, dump::Build build,
                                  std::string log) {
  build.log = std::move(log);
  build.device = OCLZE_TRY(device_info(cl, device));
  return dump::write(build);
}

Result<void> dump_program(cl_program program, cl_device_id device) {
  if (!dump::wanted()) return {};
  return with_loader([&](const Dispatch& cl) -> Result<void> {
    OCLZE_TRY(dump_foreign(cl, program, device));
    return {};
  });
}

}  // namespace oclze::ocl
