// Hooks every call from which a program can learn that a command has finished. The command's times
// are in the recording before that call returns.

#include "layers/ze/timing/event_uses.hpp"

namespace oclze::ze_tracer::timing {
namespace {

constexpr auto waited = [](auto& /*p*/) { after_wait(); };

constexpr auto waited_for_event = [](auto& p) {
  seen_signalled(*p.phEvent);
  after_wait();
};

void waited_for_list(newer::SynchronizeList& p) {
  List* list = find_list(*p.phCommandList);
  list != nullptr ? list_was_awaited(*list) : after_wait();
}

void appended_wait(ze_command_list_append_wait_on_events_params_t& p) {
  List* list = find_list(*p.phCommandList);
  if (list != nullptr && list->is_synchronous) list_was_awaited(*list);
}

}  // namespace

void hook_waits(Chain& chain) {
  chain.after<waited_for_event>(fn::zeEventHostSynchronize);
  chain.after<waited_for_event>(fn::zeEventQueryStatus);
  chain.after<waited_for_event>(fn::zeEventQueryKernelTimestamp);
  chain.after<waited>(fn::zeFenceHostSynchronize);
  chain.after<waited>(fn::zeFenceQueryStatus);
  chain.after<waited>(fn::zeCommandQueueSynchronize);
  chain.after<waited>(fn::zeCommandQueueDestroy);
  chain.after<waited>(fn::zeDeviceSynchronize);
  chain.after<waited>(fn::zeMemFreeExt);
  chain.after<waited_for_list>(fn::zeCommandListHostSynchronize);
  chain.after<appended_wait>(fn::zeCommandListAppendWaitOnEvents);
}

}  // namespace oclze::ze_tracer::timing
