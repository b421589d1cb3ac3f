#include "recording/walk.hpp"

#include <fmt/core.h>

#include "base/add_once.hpp"

namespace oclze::recording {
namespace {

trace::CommandSink sink_for_all(std::span<Listener* const> listeners, const trace::Site& site) {
  std::vector<trace::CommandSink> sinks;
  for (Listener* listener : listeners) {
    if (auto sink = listener->sink_for(site)) sinks.push_back(std::move(sink));
  }
  if (sinks.size() == 1) return std::move(sinks.front());
  return [sinks = std::move(sinks)](const trace::Command& command) {
    for (const auto& sink : sinks) sink(command);
  };
}

}  // namespace

trace::Notes walk(const trace::Recording& recording, std::span<Listener* const> listeners) {
  trace::Notes notes{recording.warnings, !recording.warnings.empty()};
  add_once(notes.texts, recording.notes);
  for (const trace::Process& process : recording.processes) {
    for (Listener* listener : listeners) listener->begin_process(process);
    const auto found = read_commands(
        process, [&](const trace::Site& site) { return sink_for_all(listeners, site); },
        [&](std::uint32_t thread, const trace::Event& event) {
          for (Listener* listener : listeners) listener->on_event(thread, event);
        });
    add_once(notes.texts, found.texts);
    notes.is_damaged |= found.is_damaged;
    for (Listener* listener : listeners) listener->end_process();
  }
  if (recording.dropped > 0) {
    notes.texts.push_back(fmt::format("{} records were dropped for lack of room or of permission",
                                      recording.dropped));
  }
  return notes;
}

}  // namespace oclze::recording
