#pragma once

#include "layers/ze/timing/lists.hpp"

/// Follows what happens to the program's events, so that a command's timestamps are read from one
/// before it is reset or signalled again.
namespace oclze::ze_tracer::timing {

/// True once the program has used an event again before its last command was over.
bool reuses_events_early();

/// Must be called before any append that signals or resets the event. If the list has an unread
/// command that is timed by it, this has the device copy that command's timestamps first.
void save_timestamps_in(List& list, ze_event_handle_t event);

/// Applies a use that is about to be submitted. `run` has the command of a timed use.
void submit_use(const EventUse& use, const List& list, const std::shared_ptr<ze::Submission>& run,
                const std::shared_ptr<const ze::TimedCommand>& command);

/// Notes an append that signals the program's event, and is not timed by it.
void signals_untimed(ze_command_list_handle_t list, ze_event_handle_t event);

/// Reads the command that is timed by this event, which the program has seen signalled.
void seen_signalled(ze_event_handle_t event);

}  // namespace oclze::ze_tracer::timing
