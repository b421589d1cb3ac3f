// The life of the program's lists: creation, reset and destruction.

#include "layers/ze/timing/lists.hpp"

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "profile/clock.hpp"
#include "ze/discovery.hpp"

namespace oclze::ze_tracer::timing {
namespace {

auto& lists() {
  return immortal<recorder::ByHandle<ze_command_list_handle_t, std::shared_ptr<List>>>();
}

void add_list(const ze::ListSetup& setup, const char* untimed_reason = nullptr) {
  const auto clock = ze::DeviceClock::of(api(), setup.device);
  if (!clock) return recorder::note("a list is not traced: " + clock.error().message);
  auto list = std::make_shared<List>(setup, **clock);
  list->untimed_reason = untimed_reason;
  lists().set(setup.list, std::move(list));
}

/// The program may replace the events of a mutable list unseen, and run copies of a cloneable one.
bool is_mutable_or_cloneable(const ze_command_list_desc_t& description) {
  constexpr std::uint32_t mutable_list_extension = 0x00020016;
  constexpr std::uint32_t cloneable = 1 << 4;
  return ze::find_extension(description.pNext, mutable_list_extension) != nullptr ||
         (description.flags & cloneable) != 0;
}

void cloned(newer::CloneList& p) {
  const auto original = find_list(*p.phCommandList);
  if (!original) return;
  ze::ListSetup setup = original->events.setup();
  setup.list = **p.pphClonedCommandList;
  add_list(setup, original->untimed_reason);
  if (const auto clone = find_list(setup.list)) clone->untimed = original->untimed;
}

void created(ze_command_list_create_params_t& p) {
  add_list({*p.phContext, *p.phDevice, **p.pphCommandList, ze::ListKind::regular,
            (*p.pdesc)->commandQueueGroupOrdinal},
           is_mutable_or_cloneable(**p.pdesc) ? "a list is mutable or cloneable" : nullptr);
}

void created_immediate(ze_command_list_create_immediate_params_t& p) {
  constexpr std::uint32_t in_order = 1 << 1;
  add_list({*p.phContext, *p.phDevice, **p.pphCommandList, ze::ListKind::immediate,
            (*p.paltdesc)->ordinal, ((*p.paltdesc)->flags & in_order) != 0});
}

void end_tracing(List& list) {
  list.events.abandon_unfinished();
  list.backlog->unwatched().end_all();
  list.backlog->retire();
}

/// Takes a list out of the table before the driver can reuse its handle. The list's events are
/// destroyed only after the driver's call, which waits for them.
struct Destruction {
  std::shared_ptr<List> list;

  void finish(ze_result_t status) const {
    if (list && status == ZE_RESULT_SUCCESS) end_tracing(*list);
    if (list && status != ZE_RESULT_SUCCESS) lists().set(list->events.setup().list, list);
  }
};

auto destroying(ze_command_list_destroy_params_t& p) {
  return std::make_unique<Destruction>(Destruction{lists().take(*p.phCommandList)});
}

/// The tracer's events must be destroyed before their context, even if their list never is.
void destroying_context(ze_context_destroy_params_t& p) {
  for (const auto& [handle, list] : lists().all()) {
    if (list->events.setup().context == *p.phContext) end_tracing(*lists().take(handle));
  }
}

void resetting(ze_command_list_reset_params_t& p) {
  const auto list = find_list(*p.phCommandList);
  if (!list) return;
  // The program may have waited for its last event only, and not for our marker behind that.
  list->events.wait_until_idle(patience);
  list->events.abandon_unfinished("a list was reset while it was running");
  list->events.forget_commands();
  list->commands.clear();
  list->untimed.clear();
  list->own_signals.clear();
  list->goes_alone = false;
}

}  // namespace

bool RunReader::collect(const PendingCommand& pending) {
  const auto& [slot, command, run, index] = pending;
  const auto outcome = run->take(index);
  if (!outcome) return false;
  recorder::finish(slot, *outcome);
  for (std::uint32_t tile = 0; slot && tile < outcome->tiles.size(); ++tile) {
    trace::Site share = command->site;
    share.tile = tile;
    const auto [start_ns, end_ns] = outcome->tiles[tile];
    recorder::begin(share).set_times({start_ns, start_ns, start_ns, end_ns});
  }
  return true;
}

void List::follow(PendingCommand pending) const {
  if (pending.command->signal != nullptr)
    remember_signal(pending.command->signal, pending.run, pending.index);
  backlog->add(std::move(pending), host_tick_ns());
}

std::shared_ptr<List> find_list(ze_command_list_handle_t list) { return lists().get(list); }

void signals_directly(ze_command_list_handle_t list, ze_event_handle_t event) {
  const auto known = event != nullptr ? find_list(list) : nullptr;
  if (known && known->immediate()) forget_signal(event);
  if (known && !known->immediate()) known->own_signals.push_back(event);
}

void note_cooperative_launch(ze_command_list_handle_t list) {
  const auto known = find_list(list);
  if (!known || known->immediate() || known->goes_alone) return;
  // Most of Intel's drivers for API 1.3 and older execute a list with a cooperative kernel only
  // together with other such lists.
  const auto location = ze::locate(api(), known->events.setup().device);
  ze_api_version_t version = ZE_API_VERSION_1_0;
  if (location) api().zeDriverGetApiVersion(location->driver, &version);
  known->goes_alone = version <= ZE_API_VERSION_1_3;
}

trace::Slot begin_command(const Described& command, const void* queue, Pick pick) {
  if (recorder::paused()) return {};
  const auto describe = [&] {
    std::optional site = command.site;
    site->queue = reinterpret_cast<std::uintptr_t>(queue);
    return site;
  };
  return recorder::begin(recorder::Key(command.key).add_address(queue), describe, host_time_ns(),
                         command.bytes, pick);
}

void hook_lists(Chain& chain) {
  chain.after<created>(fn::zeCommandListCreate);
  chain.after<created_immediate>(fn::zeCommandListCreateImmediate);
  chain.after<cloned>(fn::zeCommandListCreateCloneExp);
  chain.around<destroying>(fn::zeCommandListDestroy);
  chain.before<destroying_context>(fn::zeContextDestroy);
  chain.before<resetting>(fn::zeCommandListReset);
}

}  // namespace oclze::ze_tracer::timing
