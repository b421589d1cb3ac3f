// Kernels and their launches.

#include "base/immortal.hpp"
#include "base/kernel_names.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/callers.hpp"
#include "layers/ze/modules.hpp"
#include "layers/ze/timing/appends.hpp"
#include "layers/ze/timing/event_uses.hpp"
#include "ze/kernel.hpp"

namespace oclze::ze_tracer::timing {
namespace {

/// Level Zero has no query for a kernel's module or its group size.
struct KnownKernel {
  KnownModule module;
  ze_module_handle_t module_handle = nullptr;
  /// The size is zeros until it is set. Threads may launch one kernel at once.
  std::array<std::atomic<std::uint32_t>, 3> group_size{};
  std::once_flag described;
  /// What all of the kernel's launches share, or nothing if the filters leave the kernel out.
  std::optional<Described> launch;
};

auto& kernels() {
  return immortal<recorder::ByHandle<ze_kernel_handle_t, std::shared_ptr<KnownKernel>>>();
}

void kernel_created(ze_kernel_create_params_t& p) {
  auto kernel = std::make_shared<KnownKernel>();
  kernel->module = known_modules().get(*p.phModule);
  kernel->module_handle = *p.phModule;
  kernels().set(**p.pphKernel, std::move(kernel));
}

void destroying_kernel(ze_kernel_destroy_params_t& p) { kernels().take(*p.phKernel); }

/// A kernel that was made before the tracer was attached is added here.
KnownKernel& find_kernel(ze_kernel_handle_t handle) {
  return *recorder::remembered(recorder::Fact::kernel, handle, [&] {
    KnownKernel* found = kernels().get(handle).get();
    if (found != nullptr) return found;
    kernels().change(handle, [&](std::shared_ptr<KnownKernel>& known) {
      if (!known) known = std::make_shared<KnownKernel>();
      found = known.get();
    });
    return found;
  });
}

void set_group_size(ze_kernel_handle_t kernel, const std::array<std::uint32_t, 3>& size) {
  auto& known = find_kernel(kernel).group_size;
  for (std::size_t axis = 0; axis < size.size(); ++axis)
    known[axis].store(size[axis], std::memory_order_relaxed);
}

void group_size_set(ze_kernel_set_group_size_params_t& p) {
  set_group_size(*p.phKernel, {*p.pgroupSizeX, *p.pgroupSizeY, *p.pgroupSizeZ});
}

std::optional<Described> describe(ze_kernel_handle_t kernel, const KnownKernel& known) {
  const KnownModule& module = known.module;
  trace::Site site{.activity = trace::Activity::kernel,
                   .name = ze::kernel_name(api(), kernel).value_or(unnamed_kernel),
                   .program = module.dump_id,
                   .input = module.input};
  if (!recorder::wants_kernel(site.name)) return std::nullopt;
  const auto properties = ze::properties_of(api(), kernel);
  if (properties && properties->maxSubgroupSize != 0) site.simd_width = properties->maxSubgroupSize;
  const Key variant = Key().add_text(site.name).add(site.input ? site.input->hash : 0);
  if (properties && properties->spillMemSize > 0) {
    site.spill_bytes = recorder::spills_of(Key(variant).add_address(known.module_handle), [&] {
      return ze::kernel_resources({known.module_handle, kernel}).value_or({}).spill_bytes;
    });
  }
  const Key key = recorder::key_of(site);
  return Described{.site = std::move(site), .variant = variant, .key = key};
}

/// Gives null if the filters leave the kernel out. `groups` is null if their count is not known.
SharedDescribed describe_launch(List& list, ze_kernel_handle_t handle,
                                const ze_group_count_t* groups,
                                std::optional<std::uint64_t> mutable_id) {
  KnownKernel& kernel = find_kernel(handle);
  std::call_once(kernel.described, [&] { kernel.launch = describe(handle, kernel); });
  if (!kernel.launch) return nullptr;
  const Range size(kernel.group_size[0], kernel.group_size[1], kernel.group_size[2]);
  std::optional<LaunchShape> shape;
  Key key = kernel.launch->key;
  // The program may change the shape of a launch that has an id.
  if (size[0] != 0 && groups != nullptr && !mutable_id) {
    shape = {{size[0] * groups->groupCountX, size[1] * groups->groupCountY,
              size[2] * groups->groupCountZ},
             size};
    key.add_shape(*shape);
  }
  return list.launches.get(key.add_optional(mutable_id).value(), [&] {
    Described command = *kernel.launch;
    command.site.shape = shape;
    command.site.cores = list.cores;
    command.site.caller = recorder::present_caller();
    command.mutable_id = mutable_id;
    return describe_on(list, std::move(command));
  });
}

std::unique_ptr<Append> launch(auto& p, const ze_group_count_t* groups) {
  ze_command_list_handle_t handle = *p.phCommandList;
  ze_event_handle_t& signal = *p.phSignalEvent;
  List* list = find_list(handle);
  if (list == nullptr) return nullptr;
  auto command = describe_launch(*list, *p.phKernel, groups,
                                 std::exchange(list->next_mutable_id, std::nullopt));
  if (!command) return signals_untimed(handle, signal), nullptr;
  auto append = Append::begin(*list, signal, std::move(command));
  append->begin_metrics({*p.pphWaitEvents, *p.pphWaitEvents != nullptr ? *p.pnumWaitEvents : 0});
  return append;
}

constexpr auto id_given = [](auto& p) {
  if (List* list = find_list(*p.phCommandList)) list->next_mutable_id = **p.ppCommandId;
};

void kernels_replaced(newer::UpdateKernels& p) {
  List* list = find_list(*p.phCommandList);
  for (std::uint32_t i = 0; list != nullptr && i < *p.pnumKernels; ++i) {
    const std::uint64_t id = (*p.ppCommandId)[i];
    std::erase_if(list->untimed, [&](const auto& each) { return each.first->mutable_id == id; });
    if (auto command = describe_launch(*list, (*p.pphKernels)[i], nullptr, id))
      list->untimed.emplace_back(std::move(command), timed_as_a_whole);
  }
}

constexpr auto launching = [](auto& p) { return launch(p, *p.ppLaunchFuncArgs); };

auto launching_indirectly(ze_command_list_append_launch_kernel_indirect_params_t& p) {
  return launch(p, nullptr);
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
  return launch(p, p.pgroupCounts);
}

auto launching_with_parameters(newer::LaunchWithParameters& p) {
  return launch(p, *p.ppGroupCounts);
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
