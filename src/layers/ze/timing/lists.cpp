// The life of the program's lists: creation, reset and destruction.

#include "layers/ze/timing/lists.hpp"

#include <bit>
#include <cstring>

#include "base/immortal.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "layers/common/by_handle.hpp"
#include "profile/clock.hpp"
#include "ze/discovery.hpp"

namespace oclze::ze_tracer::timing {
namespace {

auto& lists() {
  return immortal<recorder::ByHandle<ze_command_list_handle_t, std::shared_ptr<List>>>();
}

void select_metrics(List& list) {
  struct Names {
    std::vector<std::string> all = split(read_text(setting::record_metrics), ", ");
  };
  const auto selected = list.events.select_metrics(immortal<Names>().all, "");
  if (!selected) recorder::note("no metrics are measured: " + selected.error().message);
}

void add_metrics(const trace::Site& site, const ProfileRecord& details) {
  if (!details.metrics_error.empty())
    recorder::note("some launches have no metrics: " + details.metrics_error);
  for (const MetricValue& metric : details.metrics) {
    const std::string name =
        metric.tile ? fmt::format("{} (tile {})", metric.name, *metric.tile) : metric.name;
    const double value =
        std::visit([](auto any) { return static_cast<double>(any); }, metric.value);
    recorder::add_event(trace::Metric{site.name, name, metric.units,
                                      site.input ? site.input->hash : 0,
                                      std::bit_cast<std::uint64_t>(value)});
  }
}

/// Gives null if the list is not traced.
std::shared_ptr<List> add_list(ze::ListSetup setup) {
  setup.event_scope = 0;
  const auto clock = ze::DeviceClock::of(api(), setup.device);
  if (!clock) return recorder::note("a list is not traced: " + clock.error().message), nullptr;
  auto list = std::make_shared<List>(setup, **clock);
  if (const auto device = ze::properties_of(api(), setup.device))
    list->cores = device->numSlices * device->numSubslicesPerSlice;
  const auto groups = ze::compute_groups(api(), setup.device).value_or({});
  list->runs_kernels = setup.ordinal < groups.size() && groups[setup.ordinal];
  select_metrics(*list);
  lists().set(setup.list, list);
  return list;
}

bool is_mutable_or_cloneable(const ze_command_list_desc_t& description) {
  constexpr std::uint32_t mutable_list_extension = 0x00020016;
  constexpr std::uint32_t cloneable = 1 << 4;
  return ze::find_extension(description.pNext, mutable_list_extension) != nullptr ||
         (description.flags & cloneable) != 0;
}

void cloned(newer::CloneList& p) {
  List* original = find_list(*p.phCommandList);
  if (original == nullptr) return;
  ze::ListSetup setup = original->events.setup();
  setup.list = **p.pphClonedCommandList;
  const auto clone = add_list(setup);
  if (!clone) return;
  clone->is_mutable_or_cloneable = true;
  clone->untimed = original->untimed;
  clone->uses = original->uses;
}

void created(ze_command_list_create_params_t& p) {
  constexpr std::uint32_t in_order = 1 << 3;
  const ze_command_list_desc_t& description = **p.pdesc;
  const auto list =
      add_list({*p.phContext, *p.phDevice, **p.pphCommandList, ze::ListKind::regular,
                description.commandQueueGroupOrdinal, (description.flags & in_order) != 0});
  if (list) list->is_mutable_or_cloneable = is_mutable_or_cloneable(description);
}

void created_immediate(ze_command_list_create_immediate_params_t& p) {
  constexpr std::uint32_t in_order = 1 << 1;
  const ze_command_queue_desc_t& description = **p.paltdesc;
  const auto list =
      add_list({*p.phContext, *p.phDevice, **p.pphCommandList, ze::ListKind::immediate,
                description.ordinal, (description.flags & in_order) != 0});
  if (list) list->is_synchronous = description.mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS;
}

void end_tracing(List& list) {
  if (list.events.abandon_unfinished()) ze::ListEvents::leak(list.scratch);
  list.stopwatch.abandon_unfinished();
  list.backlog->end_unwatched();
  list.backlog->sweep({});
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
  List* list = find_list(*p.phCommandList);
  if (list == nullptr) return;
  // The program may have waited for its last event only, and not for one of ours behind that.
  list->events.wait_until_idle(patience);
  list->events.abandon_unfinished("a list was reset while it was running");
  list->events.forget_commands();
  list->commands.clear();
  list->untimed.clear();
  list->uses.clear();
  list->borrowers.clear();
  list->copies = 0;
}

}  // namespace

void TileSink::finish(Slot& slot, const Outcome& outcome) {
  const bool has_record = static_cast<bool>(slot.record);
  RecordingSink::finish(slot.record, outcome);
  if (!has_record || !outcome.details || !slot.command) return;
  add_metrics(slot.command->site, *outcome.details);
  for (std::uint32_t tile = 0; tile < outcome.details->tiles.size(); ++tile) {
    trace::Site share = slot.command->site;
    share.tile = tile;
    const auto [start_ns, end_ns] = outcome.details->tiles[tile];
    recorder::begin(share).set_times({start_ns, start_ns, start_ns, end_ns});
  }
}

void List::follow(trace::Slot slot, const SharedDescribed& command,
                  std::shared_ptr<ze::Submission> run, std::size_t index,
                  std::uint32_t ticket) const {
  // Asking never blocks here, so earlier commands may count as over whatever the list's order.
  Backlog::Order order{run ? Backlog::Watch::timed : Backlog::Watch::unwatched, backlog->end()};
  backlog->add(
      {{std::move(slot), events.clock().has_tiles() || events.has_metrics() ? command : nullptr},
       std::move(run),
       index,
       ticket},
      std::move(order), host_tick_ns());
}

List* find_list(ze_command_list_handle_t list) {
  return recorder::remembered(recorder::Fact::list, list, [&] { return lists().get(list).get(); });
}

std::shared_ptr<void> new_host_memory(const List& list, std::size_t size,
                                      ze_host_mem_alloc_flags_t flags) {
  const ze_host_mem_alloc_desc_t description{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC, nullptr, flags};
  ze_context_handle_t context = list.events.setup().context;
  void* memory = nullptr;
  if (api().zeMemAllocHost(context, &description, size, 64, &memory) != ZE_RESULT_SUCCESS)
    return nullptr;
  std::memset(memory, 0, size);
  return {memory, [context](void* start) { api().zeMemFree(context, start); }};
}

void after_wait() { recorder::backlogs()->sweep({}); }

void list_was_awaited(const List& list) {
  list.backlog->end_unwatched();
  after_wait();
}

SharedDescribed describe_on(const List& list, Described command) {
  command.site.api = Api::level_zero;
  command.site.device = list.events.clock().device_name();
  command.site.place = list.place;
  command.site.in_order = list.in_order && list.immediate();
  command.key = recorder::key_of(command.site);
  return std::make_shared<const Described>(std::move(command));
}

void CountedCommands::add(const Described& command, const void* queue, const char* reason) {
  slots_.emplace_back(begin_command(command, queue), reason);
}

void CountedCommands::finish(ze_result_t status) const {
  for (const auto& [slot, reason] : slots_) {
    if (status == ZE_RESULT_SUCCESS) recorder::finish_untimed(slot, reason);
    if (status != ZE_RESULT_SUCCESS) slot.set_state(trace::State::refused);
  }
}

trace::Slot begin_command(const Described& command, const void* queue, Draw draw) {
  if (recorder::paused()) return {};
  const auto describe = [&] {
    std::optional site = command.site;
    site->queue = reinterpret_cast<std::uintptr_t>(queue);
    return site;
  };
  return recorder::begin(Key(command.key).add_address(queue), describe, host_time_ns(),
                         command.bytes, draw);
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
