// Kernels and their launches.

#include "base/immortal.hpp"
#include "base/kernel_names.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ze/modules.hpp"
#include "layers/ze/timing/appends.hpp"
#include "layers/ze/timing/event_uses.hpp"
#include "ze/kernel.hpp"

namespace oclze::ze_tracer::timing {
namespace {

struct KernelFacts {
  // Level Zero has no query for a kernel's module or its group size.
  KnownModule module;
  std::optional<Range> group_size;
  /// What all of the kernel's launches share. It is set at the first launch, to null if the filters
  /// leave the kernel out.
  std::optional<std::shared_ptr<const trace::Site>> site;
};

auto& kernels() { return immortal<recorder::ByHandle<ze_kernel_handle_t, KernelFacts>>(); }

void kernel_created(ze_kernel_create_params_t& p) {
  kernels().set(**p.pphKernel, {known_modules().get(*p.phModule)});
}

void destroying_kernel(ze_kernel_destroy_params_t& p) { kernels().take(*p.phKernel); }

void set_group_size(ze_kernel_handle_t kernel, const Range& size) {
  kernels().change(kernel, [&](KernelFacts& facts) { facts.group_size = size; });
}

void group_size_set(ze_kernel_set_group_size_params_t& p) {
  set_group_size(*p.phKernel, {*p.pgroupSizeX, *p.pgroupSizeY, *p.pgroupSizeZ});
}

std::shared_ptr<const trace::Site> describe(ze_kernel_handle_t kernel, const KnownModule& module) {
  trace::Site site{.activity = trace::Activity::kernel,
                   .name = ze::kernel_name(api(), kernel).value_or(unnamed_kernel),
                   .program = module.dump_id,
                   .input = module.input};
  if (!recorder::wants_kernel(site.name)) return nullptr;
  const auto properties = ze::properties_of(api(), kernel);
  if (properties && properties->maxSubgroupSize != 0) site.simd_width = properties->maxSubgroupSize;
  return std::make_shared<trace::Site>(std::move(site));
}

/// Gives nothing if the filters leave the kernel out. `groups` is null if their count is not known.
std::optional<Described> describe_launch(ze_kernel_handle_t kernel,
                                         const ze_group_count_t* groups) {
  KernelFacts facts = kernels().get(kernel);
  if (!facts.site) {
    facts.site = describe(kernel, facts.module);
    kernels().change(kernel, [&](KernelFacts& known) { known.site = facts.site; });
  }
  if (!*facts.site) return std::nullopt;
  Described command{**facts.site};
  if (const auto& size = facts.group_size; size && groups != nullptr) {
    command.site.shape = {{(*size)[0] * groups->groupCountX, (*size)[1] * groups->groupCountY,
                           (*size)[2] * groups->groupCountZ},
                          size};
  }
  return command;
}

std::unique_ptr<Append> launch(ze_command_list_handle_t list, ze_kernel_handle_t kernel,
                               const ze_group_count_t* groups, ze_event_handle_t& signal) {
  const auto known = find_list(list);
  const auto id = known ? std::exchange(known->next_mutable_id, std::nullopt) : std::nullopt;
  // The program may change the shape of a launch that has an id.
  auto command = describe_launch(kernel, id ? nullptr : groups);
  if (!command) return signals_untimed(list, signal), nullptr;
  command->mutable_id = id;
  return Append::begin(list, signal, *std::move(command));
}

constexpr auto id_given = [](auto& p) {
  if (const auto list = find_list(*p.phCommandList)) list->next_mutable_id = **p.ppCommandId;
};

void kernels_replaced(newer::UpdateKernels& p) {
  const auto list = find_list(*p.phCommandList);
  for (std::uint32_t i = 0; list && i < *p.pnumKernels; ++i) {
    const std::uint64_t id = (*p.ppCommandId)[i];
    std::erase_if(list->untimed, [&](const auto& command) { return command->mutable_id == id; });
    auto command = describe_launch((*p.pphKernels)[i], nullptr);
    if (!command) continue;
    command->mutable_id = id;
    command->untimed_reason = timed_as_a_whole;
    describe_on(*list, *command);
    list->untimed.push_back(std::make_shared<const Described>(*std::move(command)));
  }
}

constexpr auto launching = [](auto& p) {
  return launch(*p.phCommandList, *p.phKernel, *p.ppLaunchFuncArgs, *p.phSignalEvent);
};

auto launching_indirectly(ze_command_list_append_launch_kernel_indirect_params_t& p) {
  return launch(*p.phCommandList, *p.phKernel, nullptr, *p.phSignalEvent);
}

/// The device decides how many of these kernels run, so they are recorded as one command.
auto launching_several(ze_command_list_append_launch_multiple_kernels_indirect_params_t& p) {
  return Append::begin(*p.phCommandList, *p.phSignalEvent,
                       {{.activity = trace::Activity::other_command,
                         .name = fn::zeCommandListAppendLaunchMultipleKernelsIndirect.name()}});
}

auto launching_with_arguments(newer::LaunchWithArguments& p) {
  const auto [x, y, z] = *p.pgroupSizes;
  set_group_size(*p.phKernel, {x, y, z});
  return launch(*p.phCommandList, *p.phKernel, p.pgroupCounts, *p.phSignalEvent);
}

auto launching_with_parameters(newer::LaunchWithParameters& p) {
  return launch(*p.phCommandList, *p.phKernel, *p.ppGroupCounts, *p.phSignalEvent);
}

}  // namespace

void hook_kernels(Chain& chain) {
  chain.after<kernel_created>(fn::zeKernelCreate);
  chain.before<destroying_kernel>(fn::zeKernelDestroy);
  chain.after<group_size_set>(fn::zeKernelSetGroupSize);
  chain.after<id_given>(fn::zeCommandListGetNextCommandIdExp);
  chain.after<id_given>(fn::zeCommandListGetNextCommandIdWithKernelsExp);
  chain.after<kernels_replaced>(fn::zeCommandListUpdateMutableCommandKernelsExp);
  chain.around<launching>(fn::zeCommandListAppendLaunchKernel);
  chain.around<launching>(fn::zeCommandListAppendLaunchCooperativeKernel);
  chain.around<launching_indirectly>(fn::zeCommandListAppendLaunchKernelIndirect);
  chain.around<launching_several>(fn::zeCommandListAppendLaunchMultipleKernelsIndirect);
  chain.around<launching_with_arguments>(fn::zeCommandListAppendLaunchKernelWithArguments);
  chain.around<launching_with_parameters>(fn::zeCommandListAppendLaunchKernelWithParameters);
}

}  // namespace oclze::ze_tracer::timing
