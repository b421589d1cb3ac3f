// A graph's commands are left as the program captured them. They are counted at each replay, and
// the replay is timed as a whole.

#include "layers/ze/timing/graphs.hpp"

#include <set>

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ze/timing/appends.hpp"
#include "layers/ze/timing/event_uses.hpp"

namespace oclze::ze_tracer::timing {
namespace {

struct Contents {
  std::vector<std::shared_ptr<const Described>> commands;
  std::vector<EventUse> uses;
  std::set<const List*> lists;
};

/// A driver that cannot say which graph a list captures has its commands under null, until the end.
auto& captured() { return immortal<recorder::ByHandle<newer::Graph, Contents>>(); }
auto& executables() {
  return immortal<recorder::ByHandle<newer::Graph, std::shared_ptr<const Contents>>>();
}

void capture_ended(newer::EndCapture& p) {
  Contents unassigned = captured().take(nullptr);
  if (*p.pphGraph != nullptr && !unassigned.lists.empty())
    captured().set(**p.pphGraph, std::move(unassigned));
}

void instantiated(newer::InstantiateGraph& p) {
  executables().set(**p.pphExecutableGraph,
                    std::make_shared<const Contents>(captured().get(*p.phGraph)));
}

void destroying_graph(newer::DestroyGraph& p) { captured().take(*p.phGraph); }
void destroying_executable(newer::DestroyGraph& p) { executables().take(*p.phGraph); }

struct Replay {
  std::unique_ptr<Append> whole;
  CountedCommands counted;

  void finish(ze_result_t status) const {
    if (whole) whole->finish(status);
    counted.finish(status);
  }
};

/// Intel's driver submits a graph of several lists in parts, and the replay's event may span only
/// the last. This gives a barrier to measure from, or null.
std::shared_ptr<const ze::TimedCommand> mark_start(List& list, const newer::AppendGraph& p) {
  const auto start = list.events.new_command(ze::TimedCommand::Kind::start_of_span);
  const bool appended = start && api().zeCommandListAppendBarrier(
                                     *p.phCommandList, (*start)->event.get(), *p.pnumWaitEvents,
                                     *p.pphWaitEvents) == ZE_RESULT_SUCCESS;
  if (!appended) return nullptr;
  // The list keeps the barrier's event until it is signalled, whatever becomes of the replay.
  list.events.appended(*start, list.events.prepare_append(*start));
  return *start;
}

std::unique_ptr<Replay> replaying(newer::AppendGraph& p) {
  List* list = find_list(*p.phCommandList);
  const auto graph = executables().get(*p.phGraph);
  if (list == nullptr || !graph) {
    recorder::note("the commands of a graph are missing, since its capture was not seen");
    return nullptr;
  }
  if (list->capture.is_on()) {
    for (const auto& command : graph->commands) add_to_graph(*list, command, {});
    for (const EventUse& use : graph->uses) add_to_graph(*list, nullptr, use);
    signals_untimed(*p.phCommandList, *p.phSignalEvent);
    return nullptr;
  }

  auto replay = std::make_unique<Replay>();
  for (const auto& command : graph->commands)
    replay->counted.add(*command, *p.phCommandList,
                        "a command is inside a graph, which is timed as a whole");
  for (const EventUse& use : graph->uses) submit_use(use, *list, nullptr, nullptr);
  const auto start =
      graph->lists.size() > 1 && !recorder::paused() ? mark_start(*list, p) : nullptr;
  replay->whole = Append::begin(*p.phCommandList, *p.phSignalEvent,
                                {{.activity = trace::Activity::other_command,
                                  .name = fn::zeCommandListAppendGraphExt.name()}},
                                start);
  return replay;
}

}  // namespace

void add_to_graph(const List& list, std::shared_ptr<const Described> command, const EventUse& use) {
  captured().change(list.capture.graph(), [&](Contents& graph) {
    graph.lists.insert(&list);
    if (command) graph.commands.push_back(std::move(command));
    if (use.event != nullptr) graph.uses.push_back(use);
  });
}

void hook_graphs(Chain& chain) {
  chain.after<capture_ended>(fn::zeCommandListEndGraphCaptureExt);
  chain.after<instantiated>(fn::zeGraphInstantiateExt);
  chain.before<destroying_graph>(fn::zeGraphDestroyExt);
  chain.before<destroying_executable>(fn::zeExecutableGraphDestroyExt);
  chain.around<replaying>(fn::zeCommandListAppendGraphExt);
}

}  // namespace oclze::ze_tracer::timing
