#pragma once

#include <span>
#include <string>
#include <vector>

#include "trace/reader.hpp"

namespace oclze::recording {

/// Takes a recording's commands and events as they stream past: process by process, in the order of
/// each file.
class Listener {
 public:
  virtual ~Listener() = default;

  /// The process stays at this address until the walk has ended.
  virtual void begin_process(const trace::Process& /*process*/) {}
  /// Gives the function that takes this site's commands, or an empty one to leave them out.
  virtual trace::CommandSink sink_for(const trace::Site& /*site*/) { return {}; }
  virtual void on_event(std::uint32_t /*thread*/, const trace::Event& /*event*/) {}
  virtual void end_process() {}
};

/// Reads each file once for all listeners, in constant memory. Gives all notes and warnings about
/// the recording.
trace::Notes walk(const trace::Recording& recording, std::span<Listener* const> listeners);

}  // namespace oclze::recording
