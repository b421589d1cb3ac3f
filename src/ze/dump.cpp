#include "ze/dump.hpp"

#include <oclze/ze/program.hpp>

#include "binary/intel.hpp"
#include "binary/scratch.hpp"
#include "dump/dump.hpp"
#include "ze/binary.hpp"
#include "ze/device.hpp"
#include "ze/kernel.hpp"
#include "ze/module_inputs.hpp"

namespace oclze::ze {
namespace {

std::vector<dump::Kernel> describe_kernels(const Dispatch& ze, ze_module_handle_t module,
                                           ByteView program) {
  const auto in_binary = binary::find_isa(program).value_or({});
  std::vector<dump::Kernel> kernels;
  for (const auto& name : kernel_names(ze, module).value_or({})) {
    dump::Kernel& described = kernels.emplace_back(dump::Kernel{.name = name});
    if (const auto found = in_binary.find(name); found != in_binary.end()) {
      described.isa.emplace(found->second.begin(), found->second.end());
    }
    // A module that still has to be linked gives no kernels.
    if (const auto kernel = create_kernel(ze, module, name)) {
      described.resources = resources_of(ze, kernel->get()).value_or({});
      if (!described.isa) described.isa = if_known(isa_from_driver(ze, kernel->get()));
      if (described.isa) binary::settle_scratch_of_driver(described.resources, *described.isa);
    }
  }
  return kernels;
}

}  // namespace

dump::Attempt dump_attempt(const Dispatch& ze, ze_device_handle_t device,
                           std::span<const ProgramInput> inputs) {
  return dump::attempt_if_wanted([&]() -> Result<dump::Build> {
    return dump::Build{OCLZE_TRY(device_info(ze, device)), inputs.front(), inputs.subspan(1)};
  });
}

Result<std::uint64_t> dump_build(const Dispatch& ze, ze_module_handle_t module,
                                 ze_device_handle_t device, std::span<const ProgramInput> inputs,
                                 const std::string& log, std::optional<std::uint64_t> duration_ns) {
  dump::Build build{.input = inputs.front(),
                    .linked_inputs = inputs.subspan(1),
                    .succeeded = module != nullptr,
                    .log = log,
                    .duration_ns = duration_ns};
  build.device = OCLZE_TRY(device_info(ze, device));
  auto program = program_binary(ze, module);
  if (module != nullptr)
    build.kernels = describe_kernels(ze, module, program ? *program : ByteView());
  build.fetch_binary = [&] { return program; };
  return dump::write(build);
}

Result<void> dump_program(ze_module_handle_t module, ze_device_handle_t device,
                          const ze_module_desc_t* built_from) {
  if (!dump::wanted()) return {};
  return with_loader([&](const Dispatch& ze) -> Result<void> {
    const auto program = OCLZE_TRY(program_binary(ze, module));
    const auto inputs = built_from != nullptr
                            ? inputs_of(*built_from)
                            : std::vector{ProgramInput{InputKind::binary, program}};
    OCLZE_TRY(dump_build(ze, module, device, inputs, "", std::nullopt));
    return {};
  });
}

}  // namespace oclze::ze
