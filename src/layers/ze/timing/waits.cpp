// Hooks every call from which a program can learn that a command has finished. The command's times
// are in the recording before that call returns. A program's event also gives the timestamps of its
// own command here, and not those of the barrier that signalled it.

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ze/timing/lists.hpp"

namespace oclze::ze_tracer::timing {
namespace {

struct Signaller {
  std::shared_ptr<ze::Submission> run;
  std::size_t index = 0;
};

auto& signallers() { return immortal<recorder::ByHandle<ze_event_handle_t, Signaller>>(); }

constexpr auto waited = [](auto& /*p*/) { recorder::Backlog::collect_all(); };

void waited_for_list(newer::SynchronizeList& p) {
  if (const auto list = find_list(*p.phCommandList)) list->backlog->unwatched().end_all();
  recorder::Backlog::collect_all();
}

constexpr auto forget = [](auto& p) { forget_signal(*p.phEvent); };

void signalling(ze_command_list_append_signal_event_params_t& p) {
  signals_directly(*p.phCommandList, *p.phEvent);
}

constexpr auto signalling_afterwards = [](auto& p) {
  signals_directly(*p.phCommandList, *p.phSignalEvent);
};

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

void hook_waits(Chain& chain) {
  chain.after<waited>(fn::zeEventHostSynchronize);
  chain.after<waited>(fn::zeEventQueryStatus);
  chain.after<waited>(fn::zeFenceHostSynchronize);
  chain.after<waited>(fn::zeFenceQueryStatus);
  chain.after<waited>(fn::zeCommandQueueSynchronize);
  chain.after<waited>(fn::zeDeviceSynchronize);
  chain.after<waited_for_list>(fn::zeCommandListHostSynchronize);
  chain.after<read_timestamp>(fn::zeEventQueryKernelTimestamp);
  chain.before<signalling>(fn::zeCommandListAppendSignalEvent);
  chain.before<signalling_afterwards>(fn::zeCommandListAppendWriteGlobalTimestamp);
  chain.before<signalling_afterwards>(fn::zeCommandListAppendQueryKernelTimestamps);
  chain.before<forget>(fn::zeEventHostReset);
  chain.before<forget>(fn::zeEventDestroy);
}

}  // namespace oclze::ze_tracer::timing
