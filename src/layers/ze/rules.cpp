// Changes the launches that a tuning file or a replacement names, as they are appended.

#include <mutex>

#include "layers/common/by_handle.hpp"
#include "layers/ze/timing/lists.hpp"
#include "layers/ze/twins.hpp"
#include "ze/kernel.hpp"
#include "ze/status.hpp"

namespace oclze::ze_tracer::rules {
namespace {

namespace changes = recorder::changes;
using changes::Rule;
using GroupSize = std::array<std::uint32_t, 3>;

/// What the rules mean for one of the program's kernels on one device.
struct Ruled {
  changes::Rules rules;
  /// Threads may append one kernel at once, and its twin takes the settings at each append.
  std::mutex mutex;
  std::optional<Twins> twins;
};

using RuledByDevice = std::map<ze_device_handle_t, std::shared_ptr<Ruled>>;
auto& ruled_kernels() { return immortal<recorder::ByHandle<ze_kernel_handle_t, RuledByDevice>>(); }

/// Has the rule of each changed launch in a regular list. They count at each execution.
auto& ruled_lists() {
  return immortal<recorder::ByHandle<ze_command_list_handle_t, changes::Rules>>();
}

std::shared_ptr<Ruled> ruled(ze_kernel_handle_t kernel, const timing::List& list) {
  const ze::ListSetup& setup = list.events.setup();
  auto known = ruled_kernels().read(kernel, [&](const RuledByDevice& all) {
    return all.contains(setup.device) ? all.at(setup.device) : nullptr;
  });
  if (known) return known;
  known = std::make_shared<Ruled>();
  const std::string name = ze::kernel_name(api(), kernel).value_or("");
  known->rules =
      changes::rules_for(name, state_of(kernel).input, list.events.clock().device_name());
  known->twins.emplace(kernel, name, setup.context, setup.device);
  ruled_kernels().change(kernel, [&](RuledByDevice& all) {
    known = all.try_emplace(setup.device, known).first->second;
  });
  return known;
}

/// A launch as a rule has changed it. It lasts until the driver's append has returned.
struct Changed {
  std::shared_ptr<Ruled> owner;
  std::unique_lock<std::mutex> lock;
  const Rule* rule = nullptr;
  /// Is null for an immediate list.
  ze_command_list_handle_t regular_list = nullptr;
  ze_kernel_handle_t twin = nullptr;
  GroupSize size{};
  ze_group_count_t groups{};
  /// Puts the program's arguments back, for the outer features.
  std::function<void()> restore;

  void finish(ze_result_t status) const {
    restore();
    if (status != ZE_RESULT_SUCCESS)
      return rule->failed("the driver refused the changed launch with " + ze::status_name(status));
    if (regular_list == nullptr) return rule->applied();
    ruled_lists().change(regular_list, [&](changes::Rules& all) { all.push_back(rule); });
  }
};

Result<void> prepare(Changed& changed, const KernelState& state, const LaunchShape& shape) {
  const std::optional<Range> local = OCLZE_TRY(changes::local_under(*changed.rule, shape));
  changed.twin = OCLZE_TRY(changed.owner->twins->ready_for(*changed.rule, state));
  const auto axis = [](const Range& range, std::size_t index) {
    return static_cast<std::uint32_t>(range[index]);
  };
  auto& [x, y, z] = changed.size;
  if (local) {
    changed.size = {axis(*local, 0), axis(*local, 1), axis(*local, 2)};
  } else {
    OCLZE_TRY(OCLZE_ZE_CALL(api(), zeKernelSuggestGroupSize, changed.twin, axis(shape.global, 0),
                            axis(shape.global, 1), axis(shape.global, 2), &x, &y, &z));
  }
  OCLZE_TRY(ze::check(
      "zeKernelSetGroupSize",
      inner().call(fn::zeKernelSetGroupSize, api().zeKernelSetGroupSize, changed.twin, x, y, z)));
  const Range groups(shape.global[0] / x, shape.global[1] / y, shape.global[2] / z);
  changed.groups = {axis(groups, 0), axis(groups, 1), axis(groups, 2)};
  return {};
}

/// `groups` is null if the device decides. `size` is null unless the call passes one.
std::unique_ptr<Changed> changed_launch(ze_command_list_handle_t handle, ze_kernel_handle_t kernel,
                                        const ze_group_count_t* groups,
                                        const GroupSize* size = nullptr) {
  const timing::List* list = timing::find_list(handle);
  if (list == nullptr) return nullptr;
  auto owner = ruled(kernel, *list);
  if (owner->rules.empty()) return nullptr;
  KernelState state = state_of(kernel);
  if (size != nullptr) state.group_size = *size;
  const LaunchShape shape = state.shape_of(groups);
  const Rule* rule = changes::choose(owner->rules, shape);
  if (rule == nullptr) return nullptr;
  // The program could later give such a launch new arguments or sizes, which are the original's.
  if (!shape.local || list->is_mutable_or_cloneable) {
    rule->failed("the launch is indirect, or in a mutable or cloneable list");
    return nullptr;
  }
  auto changed = std::make_unique<Changed>(
      Changed{owner, std::unique_lock(owner->mutex), rule, list->immediate() ? nullptr : handle});
  const auto prepared = prepare(*changed, state, shape);
  if (prepared) return changed;
  rule->failed(to_string(prepared.error()));
  return nullptr;
}

std::unique_ptr<Changed> with_groups(auto& p, const ze_group_count_t*& groups) {
  auto changed = changed_launch(*p.phCommandList, *p.phKernel, groups);
  if (!changed) return nullptr;
  changed->restore = [&kernel = *p.phKernel, &groups, own_kernel = *p.phKernel,
                      own_groups = groups] {
    kernel = own_kernel;
    groups = own_groups;
  };
  *p.phKernel = changed->twin;
  groups = &changed->groups;
  return changed;
}

constexpr auto changing_plainly = [](auto& p) { return with_groups(p, *p.ppLaunchFuncArgs); };

auto changing_with_parameters(newer::LaunchWithParameters& p) {
  return with_groups(p, *p.ppGroupCounts);
}

auto changing_indirectly(ze_command_list_append_launch_kernel_indirect_params_t& p) {
  return changed_launch(*p.phCommandList, *p.phKernel, nullptr);
}

/// The two sizes are the loader's own copies of the program's.
std::unique_ptr<Changed> changing_with_arguments(newer::LaunchWithArguments& p) {
  auto changed = changed_launch(*p.phCommandList, *p.phKernel, p.pgroupCounts, p.pgroupSizes);
  if (!changed) return nullptr;
  auto& groups = const_cast<ze_group_count_t&>(*p.pgroupCounts);
  auto& size = const_cast<GroupSize&>(*p.pgroupSizes);
  changed->restore = [&kernel = *p.phKernel, own_kernel = *p.phKernel] { kernel = own_kernel; };
  *p.phKernel = changed->twin;
  groups = changed->groups;
  size = changed->size;
  return changed;
}

struct Executed {
  changes::Rules rules;

  void finish(ze_result_t status) const {
    for (const Rule* rule : rules) {
      if (status == ZE_RESULT_SUCCESS) rule->applied();
    }
  }
};

/// The lists are read before the call, since an inner feature swaps them for its own.
constexpr auto executed_lists = [](auto& p) {
  auto executed = std::make_unique<Executed>();
  for (ze_command_list_handle_t list :
       std::span(*p.pphCommandLists, *p.pphCommandLists != nullptr ? *p.pnumCommandLists : 0))
    std::ranges::copy(ruled_lists().get(list), std::back_inserter(executed->rules));
  return executed;
};

constexpr auto emptied_list = [](auto& p) { ruled_lists().take(*p.phCommandList); };
void ending_kernel(ze_kernel_destroy_params_t& p) { ruled_kernels().take(*p.phKernel); }
void ending_module(ze_module_destroy_params_t& p) { destroy_twin_modules(*p.phModule); }

}  // namespace

void add_to(Chain& chain) {
  if (!changes::has_rules()) return;
  inner() = chain;
  chain.around<changing_plainly>(fn::zeCommandListAppendLaunchKernel);
  chain.around<changing_plainly>(fn::zeCommandListAppendLaunchCooperativeKernel);
  chain.around<changing_indirectly>(fn::zeCommandListAppendLaunchKernelIndirect);
  chain.around<changing_with_arguments>(fn::zeCommandListAppendLaunchKernelWithArguments);
  chain.around<changing_with_parameters>(fn::zeCommandListAppendLaunchKernelWithParameters);
  chain.around<executed_lists>(fn::zeCommandQueueExecuteCommandLists);
  chain.around<executed_lists>(fn::zeCommandListImmediateAppendCommandListsExp);
  chain.around<executed_lists>(fn::zeCommandListImmediateAppendCommandListsWithParameters);
  chain.before<emptied_list>(fn::zeCommandListReset);
  chain.before<emptied_list>(fn::zeCommandListDestroy);
  chain.before<ending_kernel>(fn::zeKernelDestroy);
  chain.before<ending_module>(fn::zeModuleDestroy);
}

}  // namespace oclze::ze_tracer::rules
