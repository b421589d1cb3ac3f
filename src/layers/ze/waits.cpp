// However the program learns that work is over, the times are in the recording before it does. And
// the timestamps that it reads from its own events are its commands', not those of our barriers.

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ze/lists.hpp"

namespace oclze::ze_tracer {
namespace {

struct Signaller {
  std::shared_ptr<ze::Submission> run;
  std::size_t index = 0;
};

auto& signallers() { return immortal<recorder::ByHandle<ze_event_handle_t, Signaller>>(); }

struct Ignored {};
void waited(Ignored& /*parameters*/) { recorder::Backlog::collect_all(); }

/// Newer than headers 1.8.
struct OfList {
  ze_command_list_handle_t* list;
};

void waited_for_list(OfList& p) {
  if (const auto list = find_list(*p.list)) list->backlog->unwatched().end_all();
  recorder::Backlog::collect_all();
}

/// The parameters of each function that resets or destroys an event on the host start like this.
struct OfEvent {
  ze_event_handle_t* event;
};
void forget(OfEvent& p) { forget_signal(*p.event); }

void signalling(ze_command_list_append_signal_event_params_t& p) {
  signals_directly(*p.phCommandList, *p.phEvent);
}

template <class Parameters>
void signalling_afterwards(Parameters& p) {
  signals_directly(*p.phCommandList, *p.phSignalEvent);
}

void read_timestamp(ze_event_query_kernel_timestamp_params_t& p) {
  recorder::Backlog::collect_all();
  const Signaller signaller = signallers().get(*p.phEvent);
  const auto ticks = signaller.run ? signaller.run->ticks(signaller.index) : std::nullopt;
  if (ticks) **p.pdstptr = *ticks;
}

}  // namespace

void remember_signal(ze_event_handle_t event, std::shared_ptr<ze::Submission> run,
                     std::size_t index) {
  signallers().set(event, {std::move(run), index});
}

void forget_signal(ze_event_handle_t event) { signallers().take(event); }

void trace_waits(const Tracer& tracer) {
  for (const char* function :
       {"zeEventHostSynchronize", "zeEventQueryStatus", "zeFenceHostSynchronize",
        "zeFenceQueryStatus", "zeCommandQueueSynchronize", "zeDeviceSynchronize"}) {
    tracer.after<waited>(function);
  }
  tracer.after<waited_for_list>("zeCommandListHostSynchronize");
  tracer.after<read_timestamp>("zeEventQueryKernelTimestamp");
  tracer.before<signalling>("zeCommandListAppendSignalEvent");
  tracer.before<signalling_afterwards<ze_command_list_append_write_global_timestamp_params_t>>(
      "zeCommandListAppendWriteGlobalTimestamp");
  tracer.before<signalling_afterwards<ze_command_list_append_query_kernel_timestamps_params_t>>(
      "zeCommandListAppendQueryKernelTimestamps");
  tracer.before<forget>("zeEventHostReset");
  tracer.before<forget>("zeEventDestroy");
}

}  // namespace oclze::ze_tracer
