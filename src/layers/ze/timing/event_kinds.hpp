#pragma once

#include "layers/ze/timing/hooks.hpp"

namespace oclze::ze_tracer::timing {

/// What one of the program's events can do. All is false for one whose creation the tracer did not
/// see.
struct EventKind {
  bool is_known = false;
  /// The host can read timestamps from it, perhaps only because the tracer asked for that.
  bool has_timestamps = false;
  bool program_wants_timestamps = false;
  /// Its timestamps can be given on the host's clock too, which the tracer's own events cannot.
  bool is_mapped = false;
  bool is_counter_based = false;
  bool has_host_scope = false;
};

EventKind kind_of_event(ze_event_handle_t event);

}  // namespace oclze::ze_tracer::timing
