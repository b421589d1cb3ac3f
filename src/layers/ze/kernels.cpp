// Kernels and their launches.

#include "base/immortal.hpp"
#include "base/kernel_names.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ze/appends.hpp"
#include "layers/ze/programs.hpp"
#include "ze/kernel.hpp"

namespace oclze::ze_tracer {
namespace {

struct KernelFacts {
  // Level Zero cannot be asked for these.
  DumpId program;
  std::optional<Range> group_size;
  /// From its first launch on, what all of them share. Null if the filters leave it out.
  std::optional<std::shared_ptr<const trace::Site>> site;
};

auto& kernels() { return immortal<recorder::ByHandle<ze_kernel_handle_t, KernelFacts>>(); }

void kernel_created(ze_kernel_create_params_t& p) {
  kernels().set(**p.pphKernel, {dumped_build_of(*p.phModule)});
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

/// Its parameters have the same layout.
auto launching_cooperatively(ze_command_list_append_launch_kernel_params_t& p) {
  note_cooperative_launch(*p.phCommandList);
  return launching(p);
}

auto launching_indirectly(ze_command_list_append_launch_kernel_indirect_params_t& p) {
  return launch(*p.phCommandList, *p.phKernel, nullptr, *p.phSignalEvent);
}

/// The device decides how many of them run, so they are one command.
auto launching_several(ze_command_list_append_launch_multiple_kernels_indirect_params_t& p) {
  return Append::begin(*p.phCommandList, *p.phSignalEvent,
                       {{.activity = trace::Activity::other_command,
                         .name = "zeCommandListAppendLaunchMultipleKernelsIndirect"}});
}

// These two are newer than headers 1.8.

struct WithArguments {
  ze_command_list_handle_t* list;
  ze_kernel_handle_t* kernel;
  const ze_group_count_t* groups;
  const std::array<std::uint32_t, 3>* group_size;
  void* arguments;
  void* next;
  ze_event_handle_t* signal;
};

auto launching_with_arguments(WithArguments& p) {
  const auto [x, y, z] = *p.group_size;
  set_group_size(*p.kernel, {x, y, z});
  return launch(*p.list, *p.kernel, p.groups, *p.signal);
}

struct WithParameters {
  ze_command_list_handle_t* list;
  ze_kernel_handle_t* kernel;
  const ze_group_count_t** groups;
  void* next;
  ze_event_handle_t* signal;
};

auto launching_with_parameters(WithParameters& p) {
  return launch(*p.list, *p.kernel, *p.groups, *p.signal);
}

}  // namespace

void trace_kernels(const Tracer& tracer) {
  tracer.after<kernel_created>("zeKernelCreate");
  tracer.before<destroying_kernel>("zeKernelDestroy");
  tracer.after<group_size_set>("zeKernelSetGroupSize");
  tracer.around<launching>("zeCommandListAppendLaunchKernel");
  tracer.around<launching_cooperatively>("zeCommandListAppendLaunchCooperativeKernel");
  tracer.around<launching_indirectly>("zeCommandListAppendLaunchKernelIndirect");
  tracer.around<launching_several>("zeCommandListAppendLaunchMultipleKernelsIndirect");
  tracer.around<launching_with_arguments>("zeCommandListAppendLaunchKernelWithArguments");
  tracer.around<launching_with_parameters>("zeCommandListAppendLaunchKernelWithParameters");
}

}  // namespace oclze::ze_tracer
