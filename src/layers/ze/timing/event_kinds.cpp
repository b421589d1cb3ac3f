// The creation of the program's events. A command can signal only one event, and no other can be
// signalled in its place without holding up later commands. So the program's pools get timestamps.

#include "layers/ze/timing/event_kinds.hpp"

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "ze/owned.hpp"

namespace oclze::ze_tracer::timing {
namespace {

constexpr ze_event_pool_flags_t readable_timestamps =
    ZE_EVENT_POOL_FLAG_HOST_VISIBLE | ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP;
constexpr ze_event_pool_flags_t mapped_timestamps = 1 << 3;
constexpr std::uint32_t counter_based_pool_extension = 0x00020014;

struct PoolFacts {
  EventKind kind;
  ze_event_pool_flags_t added_flags = 0;
};

auto& pools() { return immortal<recorder::ByHandle<ze_event_pool_handle_t, PoolFacts>>(); }
auto& kinds() { return immortal<recorder::ByHandle<ze_event_handle_t, EventKind>>(); }

/// A hook cannot repeat a call that has failed, so each context is first tried with a pool of our
/// own.
bool takes_timestamp_pools(const ze_event_pool_create_params_t& p) {
  auto& answers = immortal<recorder::ByHandle<ze_context_handle_t, bool>>();
  if (answers.get(*p.phContext)) return true;
  const ze_event_pool_desc_t one{ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr, readable_timestamps,
                                 1};
  const bool takes = OCLZE_ZE_CREATE(ze_event_pool_handle_t, api(), zeEventPoolCreate, *p.phContext,
                                     &one, *p.pnumDevices, *p.pphDevices)
                         .ok();
  answers.set(*p.phContext, takes);
  return takes;
}

struct PoolCreation {
  ze_event_pool_desc_t description;
  ze_event_pool_handle_t* created;
  PoolFacts facts;

  void finish(ze_result_t status) const {
    if (status == ZE_RESULT_SUCCESS) pools().set(*created, facts);
  }
};

std::unique_ptr<PoolCreation> creating_pool(ze_event_pool_create_params_t& p) {
  if (*p.pdesc == nullptr) return nullptr;
  auto creation = std::make_unique<PoolCreation>(PoolCreation{**p.pdesc, *p.pphEventPool});
  ze_event_pool_desc_t& description = creation->description;
  const ze_event_pool_flags_t wanted = description.flags;
  // A pool that is shared with other processes, or has an extension, stays as it is.
  const bool is_plain = (wanted & ~readable_timestamps) == 0 && description.pNext == nullptr;
  if (is_plain && wanted != readable_timestamps && takes_timestamp_pools(p)) {
    description.flags = readable_timestamps;
    *p.pdesc = &description;
  }

  constexpr ze_event_pool_flags_t timestamps =
      ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP | mapped_timestamps;
  const bool is_private = (wanted & ZE_EVENT_POOL_FLAG_IPC) == 0;
  creation->facts = {
      {.is_known = true,
       .has_timestamps = is_private && (description.flags & timestamps) != 0 &&
                         (description.flags & ZE_EVENT_POOL_FLAG_HOST_VISIBLE) != 0,
       .program_wants_timestamps = (wanted & timestamps) != 0,
       .is_mapped = (wanted & mapped_timestamps) != 0,
       .is_counter_based =
           ze::find_extension(description.pNext, counter_based_pool_extension) != nullptr},
      description.flags & ~wanted};
  return creation;
}

void hide_added_flags(newer::PoolFlags& p) {
  **p.ppFlags &= ~pools().get(*p.phEventPool).added_flags;
}

void event_created(ze_event_create_params_t& p) {
  EventKind kind = pools().get(*p.phEventPool).kind;
  kind.has_host_scope = ((*p.pdesc)->signal & ZE_EVENT_SCOPE_FLAG_HOST) != 0;
  kinds().set(**p.pphEvent, kind);
}

void counter_event_created(newer::CreateCounterEvent& p) {
  constexpr std::uint32_t host_visible = 1 << 2;
  constexpr std::uint32_t shared = 1 << 3;
  constexpr std::uint32_t device_timestamps = 1 << 4;
  constexpr std::uint32_t host_timestamps = 1 << 5;
  if (*p.pdesc == nullptr) return;
  const newer::CounterEventDescription& description = **p.pdesc;
  const bool stamped = (description.flags & (device_timestamps | host_timestamps)) != 0;
  kinds().set(
      **p.pphEvent,
      {.is_known = true,
       .has_timestamps = stamped && (description.flags & (host_visible | shared)) == host_visible,
       .program_wants_timestamps = stamped,
       .is_mapped = (description.flags & host_timestamps) != 0,
       .is_counter_based = true,
       .has_host_scope = (description.signal & ZE_EVENT_SCOPE_FLAG_HOST) != 0});
}

void destroying_pool(ze_event_pool_destroy_params_t& p) { pools().take(*p.phEventPool); }
void destroying_event(ze_event_destroy_params_t& p) { kinds().take(*p.phEvent); }

}  // namespace

EventKind kind_of_event(ze_event_handle_t event) { return kinds().get(event); }

void hook_event_kinds(Chain& chain) {
  chain.around<creating_pool>(fn::zeEventPoolCreate);
  chain.after<hide_added_flags>(fn::zeEventPoolGetFlags);
  chain.before<destroying_pool>(fn::zeEventPoolDestroy);
  chain.after<event_created>(fn::zeEventCreate);
  chain.after<counter_event_created>(fn::zeEventCounterBasedCreate);
  chain.before<destroying_event>(fn::zeEventDestroy);
}

}  // namespace oclze::ze_tracer::timing
