// Puts a bracket around the launches that are captured. An immediate list's launch is chosen when
// it is appended, and a regular list's when that is executed.

#include <set>

#include "base/error.hpp"
#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ze/capture/bracket.hpp"
#include "layers/ze/timing/event_kinds.hpp"
#include "layers/ze/timing/lists.hpp"
#include "ze/device.hpp"
#include "ze/kernel.hpp"

namespace oclze::ze_tracer::capturing {
namespace {

/// A launch in one of the program's lists, of a kernel that a request names.
struct Entry {
  captures::Launched launched;
  /// Is set while the launch may yet be captured, and for as long as the device may copy for it.
  std::optional<captures::Draft> draft;
  /// An error says why the launch cannot be captured.
  Result<std::shared_ptr<Bracket>> bracket = nullptr;
  /// The launch was refused, but the start of its bracket is in the list.
  bool is_void = false;
};

/// It lasts until its list is reset or destroyed. Only one thread at a time uses it, as with the
/// list.
struct CapturedList {
  ze_context_handle_t context = nullptr;
  std::vector<std::shared_ptr<Entry>> entries;
  /// Counts a regular list's launches by their key.
  std::map<std::uint64_t, std::uint64_t> counts;
  /// The brackets of a regular list share their places on the host.
  std::map<const captures::Allocation*, std::shared_ptr<void>> places;
  /// Holds the brackets of other lists that this one waits for.
  std::set<std::shared_ptr<Bracket>> awaited;
};

auto& captured_lists() {
  return immortal<recorder::ByHandle<ze_command_list_handle_t, std::shared_ptr<CapturedList>>>();
}

/// Has the events that stay with their launch, because the program reads their timestamps. They are
/// signalled before the outputs are copied, so whoever waits for one also waits for its bracket.
auto& early_events() {
  return immortal<recorder::ByHandle<ze_event_handle_t, std::weak_ptr<Bracket>>>();
}

CapturedList& captured_list(const ze::ListSetup& setup) {
  CapturedList* found = nullptr;
  captured_lists().change(setup.list, [&](std::shared_ptr<CapturedList>& known) {
    if (!known) known = std::make_shared<CapturedList>(CapturedList{setup.context});
    found = known.get();
  });
  return *found;
}

/// The arguments of a call that appends a launch.
struct AppendCall {
  ze_command_list_handle_t list;
  ze_kernel_handle_t kernel;
  /// Is null if the device decides.
  const ze_group_count_t* groups;
  ze_event_handle_t& signal;
  std::span<ze_event_handle_t> waits;
  bool is_cooperative = false;
};

const char* obstacle_to(const AppendCall& call, const timing::List& list,
                        const LaunchShape& shape) {
  if (call.groups == nullptr) return "the device decides its size";
  if (!shape.local) return "its group size was never set";
  if (shape.global[0] * shape.global[1] * shape.global[2] == 0) return "it has no work-items";
  if (list.is_mutable_or_cloneable) return "it is in a mutable or cloneable list";
  return list.capture.is_on() ? "it is in a graph" : nullptr;
}

/// Appends all that comes before the first gate.
Result<std::shared_ptr<Bracket>> begin_bracket(const AppendCall& call, const timing::List& list,
                                               const KernelState& state, Entry& entry) {
  const ze::ListSetup& setup = list.events.setup();
  const auto device = ze::device_info(api(), setup.device);
  captures::Draft& draft = entry.draft.emplace(entry.launched, device);
  draft.launch.offset = state.offset;
  draft.launch.is_cooperative = call.is_cooperative;
  if (const char* obstacle = obstacle_to(call, list, entry.launched.shape))
    return make_error(ErrorKind::unsupported, "{}", obstacle);

  Images images = OCLZE_TRY(add_arguments(setup.context, call.kernel, state, draft));
  OCLZE_TRY(draft.check_room());
  ze_kernel_indirect_access_flags_t indirect = 0;
  api().zeKernelGetIndirectAccess(call.kernel, &indirect);
  if (indirect != 0) draft.add_spare_allocations(setup.context, setup.device);
  OCLZE_TRY(draft.stage([&](const captures::Staged& staged) {
    if (list.immediate() || !staged.allocation)
      return timing::new_host_memory(list, staged.memory.size);
    auto& shared = captured_list(setup).places[staged.allocation.get()];
    if (!shared) shared = timing::new_host_memory(list, staged.memory.size);
    return shared;
  }));
  auto bracket = OCLZE_TRY(Bracket::create(setup, std::move(images), draft.staged,
                                           device ? device->timer : std::nullopt));
  OCLZE_TRY(bracket->append_inputs(call.waits));
  // A list also joins a graph by waiting for an event of it.
  if (list.capture.is_on()) return make_error(ErrorKind::unsupported, "it is in a graph");
  return bracket;
}

/// Starts the capture of an entry. Its bracket's gates must be closed.
void start(const Entry& entry, std::uint64_t number, ze_context_handle_t context) {
  if (!entry.draft) return;
  captures::Draft draft = *entry.draft;
  draft.launch.number = number;
  if (!entry.bracket)
    return captures::record_refusal(std::move(draft), entry.bracket.error().message);
  captures::start_job(std::move(draft), *entry.bracket, context);
}

/// Carries a launch from just before the driver's append to just after it.
struct Appending {
  std::shared_ptr<Entry> entry;
  bool is_counted;
  ze_event_handle_t& signal;
  ze_event_handle_t taken = nullptr;

  void finish(ze_result_t status) const {
    const auto bracket = entry->bracket.value_or(nullptr);
    if (taken != nullptr) signal = taken;
    if (status == ZE_RESULT_SUCCESS && bracket) bracket->append_outputs(taken);
    if (status == ZE_RESULT_SUCCESS) return;
    if (bracket) bracket->withdraw(true);
    entry->is_void = true;
    if (is_counted) captures::uncount(entry->launched);
  }
};

std::unique_ptr<Appending> appending(const AppendCall& call) {
  const timing::List* list = timing::find_list(call.list);
  const auto name = ze::kernel_name(api(), call.kernel);
  if (list == nullptr || !name || !captures::is_named(*name)) return nullptr;
  const ze::ListSetup& setup = list->events.setup();
  const KernelState state = state_of(call.kernel);
  const auto entry = std::make_shared<Entry>(
      Entry{{*name, state.input, setup.device, state.shape_of(call.groups)}});
  auto append = std::make_unique<Appending>(Appending{entry, list->immediate(), call.signal});

  CapturedList& captured = captured_list(setup);
  const auto number = list->immediate() ? captures::count(entry->launched) : std::nullopt;
  if (list->immediate() && !number) return append;
  captured.entries.push_back(entry);
  if (!number &&
      !captures::may_be_wanted(entry->launched, captured.counts[key_of(entry->launched).value()]++))
    return append;

  entry->bracket = begin_bracket(call, *list, state, *entry);
  if (number) start(*entry, *number, setup.context);
  if (!entry->bracket) return append;
  if (number) entry->draft.reset();
  if (const auto gated = (*entry->bracket)->append_first_gate(); !gated)
    recorder::note("a captured launch is not held back for its inputs: " + gated.error().message);
  if (timing::kind_of_event(call.signal).program_wants_timestamps) {
    early_events().set(call.signal, *entry->bracket);
  } else {
    append->taken = std::exchange(call.signal, nullptr);
  }
  return append;
}

std::span<ze_event_handle_t> waits_of(auto& p) {
  return {*p.pphWaitEvents, *p.pphWaitEvents != nullptr ? *p.pnumWaitEvents : 0};
}

auto appending_with(auto& p, const ze_group_count_t* groups, bool is_cooperative = false) {
  return appending(
      {*p.phCommandList, *p.phKernel, groups, *p.phSignalEvent, waits_of(p), is_cooperative});
}

template <bool is_cooperative>
constexpr auto appending_plainly =
    [](auto& p) { return appending_with(p, *p.ppLaunchFuncArgs, is_cooperative); };

auto appending_indirectly(ze_command_list_append_launch_kernel_indirect_params_t& p) {
  return appending_with(p, nullptr);
}

auto appending_with_parameters(newer::LaunchWithParameters& p) {
  return appending_with(p, *p.ppGroupCounts);
}

auto appending_with_arguments(newer::LaunchWithArguments& p) {
  const std::string name = ze::kernel_name(api(), *p.phKernel).value_or("");
  if (captures::is_named(name)) {
    change_state(*p.phKernel, [&](KernelState& state) {
      state.group_size = *p.pgroupSizes;
      set_all_arguments(name, *p.ppArguments, state);
    });
  }
  return appending_with(p, p.pgroupCounts);
}

/// Carries the launches of one call that submits regular lists.
class Executing {
 public:
  void add(const CapturedList& list) {
    for (const auto& entry : list.entries) {
      if (entry->is_void) continue;
      counted_.push_back(entry);
      const auto number = captures::count(entry->launched);
      if (!number) continue;
      if (const auto bracket = entry->bracket.value_or(nullptr)) {
        closed_.push_back(bracket);
        if (!bracket->close_gates()) continue;
      }
      start(*entry, *number, list.context);
    }
  }

  void finish(ze_result_t status) const {
    if (status == ZE_RESULT_SUCCESS) return;
    for (const auto& bracket : closed_) bracket->withdraw(false);
    for (const auto& entry : counted_) captures::uncount(entry->launched);
  }

 private:
  std::vector<std::shared_ptr<Entry>> counted_;
  std::vector<std::shared_ptr<Bracket>> closed_;
};

constexpr auto executing_lists = [](auto& p) {
  auto execution = std::make_unique<Executing>();
  for (ze_command_list_handle_t handle :
       std::span(*p.pphCommandLists, *p.pphCommandLists != nullptr ? *p.pnumCommandLists : 0)) {
    if (const auto list = captured_lists().get(handle)) execution->add(*list);
  }
  return execution;
};

/// Holds a list's brackets until the driver's call has returned.
struct Emptying {
  std::shared_ptr<CapturedList> list;

  void finish(ze_result_t /*status*/) const {}
};

constexpr auto emptying = [](auto& p) {
  return std::make_unique<Emptying>(Emptying{captured_lists().take(*p.phCommandList)});
};

void ending_context(ze_context_destroy_params_t& p) {
  captures::end_jobs_of(*p.phContext);
  for (const auto& [handle, list] : captured_lists().all()) {
    if (list->context == *p.phContext) captured_lists().take(handle);
  }
  captures::forget_allocations_of(*p.phContext);
}

constexpr auto seen_on_host = [](auto& p) {
  if (const auto bracket = early_events().get(*p.phEvent).lock()) bracket->wait_until_left();
};

void wait_for_brackets(ze_command_list_handle_t handle, std::span<ze_event_handle_t> waits) {
  for (ze_event_handle_t event : waits) {
    const auto bracket = early_events().get(event).lock();
    const timing::List* list = bracket ? timing::find_list(handle) : nullptr;
    if (list != nullptr && list->immediate() && !list->capture.is_on() &&
        bracket->hold_back(handle))
      captured_list(list->events.setup()).awaited.insert(bracket);
  }
}

constexpr auto seen_on_device = [](auto& p) { wait_for_brackets(*p.phCommandList, waits_of(p)); };

void appending_wait(ze_command_list_append_wait_on_events_params_t& p) {
  wait_for_brackets(*p.phCommandList, {*p.pphEvents, *p.pphEvents != nullptr ? *p.pnumEvents : 0});
}

constexpr auto reusing_event = [](auto& p) { early_events().take(*p.phEvent); };

}  // namespace

void add_to(Chain& chain) {
  if (!captures::are_wanted()) return;
  hook_objects(chain);
  chain.around<appending_plainly<false>>(fn::zeCommandListAppendLaunchKernel);
  chain.around<appending_plainly<true>>(fn::zeCommandListAppendLaunchCooperativeKernel);
  chain.around<appending_indirectly>(fn::zeCommandListAppendLaunchKernelIndirect);
  chain.around<appending_with_arguments>(fn::zeCommandListAppendLaunchKernelWithArguments);
  chain.around<appending_with_parameters>(fn::zeCommandListAppendLaunchKernelWithParameters);
  chain.around<executing_lists>(fn::zeCommandQueueExecuteCommandLists);
  chain.around<executing_lists>(fn::zeCommandListImmediateAppendCommandListsExp);
  chain.around<executing_lists>(fn::zeCommandListImmediateAppendCommandListsWithParameters);
  chain.around<emptying>(fn::zeCommandListReset);
  chain.around<emptying>(fn::zeCommandListDestroy);
  chain.before<ending_context>(fn::zeContextDestroy);
  chain.after<seen_on_host>(fn::zeEventHostSynchronize);
  chain.after<seen_on_host>(fn::zeEventQueryStatus);
  chain.after<seen_on_host>(fn::zeEventQueryKernelTimestamp);
  for_each_function([&]<class Parameters>(Function<Parameters> function) {
    if constexpr (requires(Parameters p) { p.phCommandList, p.pphWaitEvents; })
      chain.before<seen_on_device>(function);
  });
  chain.before<appending_wait>(fn::zeCommandListAppendWaitOnEvents);
  chain.before<reusing_event>(fn::zeEventDestroy);
}

}  // namespace oclze::ze_tracer::capturing
