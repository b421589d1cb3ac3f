// Kernels and their launches.

#include "base/immortal.hpp"
#include "base/kernel_names.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ze/dump_ids.hpp"
#include "layers/ze/timing/appends.hpp"
#include "ze/kernel.hpp"

namespace oclze::ze_tracer::timing {
namespace {

struct KernelFacts {
  // Level Zero has no query for a kernel's module or its group size.
  DumpId program;
  std::optional<Range> group_size;
  /// What all of the kernel's launches share. It is set at the first launch, to null if the filters
  /// leave the kernel out.
  std::optional<std::shared_ptr<const trace::Site>> site;
};

auto& kernels() { return immortal<recorder::ByHandle<ze_kernel_handle_t, KernelFacts>>(); }

void kernel_created(ze_kernel_create_params_t& p) {
  kernels().set(**p.pphKernel, {dump_ids().get(*p.phModule)});
}

void destroying_kernel(ze_kernel_destroy_params_t& p) { kernels().take(*p.phKernel); }

void set_group_size(ze_kernel_handle_t kernel, const Range& size) {
  kernels().change(kernel, [&](KernelFacts& facts) { facts.group_size = size; });
}

void group_size_set(ze_kernel_set_group_size_params_t& p) {
  set_group_size(*p.phKernel, {*p.pgroupSizeX, *p.pgroupSizeY, *p.pgroupSizeZ});
}

std::shared_ptr<const trace::Site> describe(ze_kernel_handle_t kernel, DumpId program) {
  trace::Site site{.activity = trace::Activity::kernel,
                   .name = ze::kernel_name(api(), kernel).value_or(unnamed_kernel),
                   .program = program};
  if (!recorder::wants_kernel(site.name)) return nullptr;
  const auto properties = ze::properties_of(api(), kernel);
  if (properties && properties->maxSubgroupSize != 0) site.simd_width = properties->maxSubgroupSize;
  return std::make_shared<trace::Site>(std::move(site));
}

/// `groups` is null if the device reads the count from its own memory.
std::unique_ptr<Append> launch(ze_command_list_handle_t list, ze_kernel_handle_t kernel,
                               const ze_group_count_t* groups, ze_event_handle_t& signal) {
  KernelFacts facts = kernels().get(kernel);
  if (!facts.site) {
    facts.site = describe(kernel, facts.program);
    kernels().change(kernel, [&](KernelFacts& known) { known.site = facts.site; });
  }
  if (!*facts.site) {
    signals_directly(list, signal);
    return nullptr;
  }
  Described command{**facts.site};
  if (const auto& size = facts.group_size; size && groups != nullptr) {
    command.site.shape = {{(*size)[0] * groups->groupCountX, (*size)[1] * groups->groupCountY,
                           (*size)[2] * groups->groupCountZ},
                          size};
  }
  return Append::begin(list, signal, std::move(command));
}

auto launching(ze_command_list_append_launch_kernel_params_t& p) {
  return launch(*p.phCommandList, *p.phKernel, *p.ppLaunchFuncArgs, *p.phSignalEvent);
}

auto launching_cooperatively(ze_command_list_append_launch_cooperative_kernel_params_t& p) {
  note_cooperative_launch(*p.phCommandList);
  return launch(*p.phCommandList, *p.phKernel, *p.ppLaunchFuncArgs, *p.phSignalEvent);
}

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
  chain.around<launching>(fn::zeCommandListAppendLaunchKernel);
  chain.around<launching_cooperatively>(fn::zeCommandListAppendLaunchCooperativeKernel);
  chain.around<launching_indirectly>(fn::zeCommandListAppendLaunchKernelIndirect);
  chain.around<launching_several>(fn::zeCommandListAppendLaunchMultipleKernelsIndirect);
  chain.around<launching_with_arguments>(fn::zeCommandListAppendLaunchKernelWithArguments);
  chain.around<launching_with_parameters>(fn::zeCommandListAppendLaunchKernelWithParameters);
}

}  // namespace oclze::ze_tracer::timing
