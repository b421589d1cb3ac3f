#pragma once

#include <span>
#include <string>
#include <vector>

#include "trace/reader.hpp"

namespace oclze::recording {

/// Takes a recording's commands as they stream past: process by process, in the order of each file.
class Listener {
 public:
  virtual ~Listener() = default;

  /// The process stays at this address until the walk has ended.
  virtual void begin_process(const trace::Process& process) = 0;
  /// Gives the function that takes this site's commands, or an empty one to leave them out.
  virtual trace::CommandSink sink_for(const trace::Site& site) = 0;
  virtual void end_process() {}
};

/// Reads each file once for all listeners, in constant memory. Gives all notes and warnings about
/// the recording.
trace::Notes walk(const trace::Recording& recording, std::span<Listener* const> listeners);

}  // namespace oclze::recording
