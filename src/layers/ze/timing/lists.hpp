#pragma once

#include <chrono>
#include <memory>

#include "layers/common/backlog.hpp"
#include "layers/ze/timing/graph_capture.hpp"
#include "layers/ze/timing/hooks.hpp"
#include "ze/list_events.hpp"

namespace oclze::ze_tracer::timing {

/// A program may submit a list that is still running, though Level Zero forbids it. The tracer
/// waits this long to read the times that the new execution would overwrite. It waits no longer,
/// because the list may be waiting for the host.
inline constexpr std::chrono::seconds patience{2};

/// One of the program's commands, as the recording describes it.
struct Described {
  trace::Site site;
  std::optional<std::uint64_t> bytes;
  /// The event that the program gave the command to signal.
  ze_event_handle_t signal = nullptr;
  /// Why the command cannot be timed, or null if it can.
  const char* untimed_reason = nullptr;
  /// Hashes every field of the site except its queue.
  recorder::Key key;
};

struct PendingCommand {
  trace::Slot slot;
  std::shared_ptr<const Described> command;
  std::shared_ptr<ze::Submission> run;
  std::size_t index;
};

struct RunReader {
  static constexpr std::size_t batch = 64;
  using Work = PendingCommand;
  static bool collect(const PendingCommand& pending);
};

/// What the tracer knows about one of the program's lists. Only one thread at a time may use
/// it, as with the list itself.
struct List {
  List(const ze::ListSetup& setup, const ze::DeviceClock& clock)
      : events(api(), setup, clock), capture(setup) {}

  bool immediate() const { return events.setup().kind == ze::ListKind::immediate; }

  /// Follows a command that the driver has accepted.
  void follow(PendingCommand pending) const;

  ze::ListEvents events;
  GraphCapture capture;
  /// Describes each of `events.commands()`, in the same order.
  std::vector<std::shared_ptr<const Described>> commands;
  /// The commands of a regular list that have no event.
  std::vector<std::shared_ptr<const Described>> untimed;
  /// The events that a regular list signals by itself, without a barrier of ours.
  std::vector<ze_event_handle_t> own_signals;
  /// True for a regular list that the driver would refuse to execute together with the end marker.
  bool goes_alone = false;
  /// Why the list's commands are only counted, or null if they are timed.
  const char* untimed_reason = nullptr;
  /// The backlog is read in order. Commands may overtake each other, but a program's wait always
  /// covers every command up to some point.
  std::shared_ptr<recorder::BacklogOf<RunReader>> backlog =
      std::make_shared<recorder::BacklogOf<RunReader>>();
};

/// Gives null for a list that was made before the tracer was attached.
std::shared_ptr<List> find_list(ze_command_list_handle_t list);

/// Must be called for every cooperative launch, even one that is not recorded.
void note_cooperative_launch(ze_command_list_handle_t list);

/// Writes the record of a command that is about to be submitted to this queue or immediate list.
trace::Slot begin_command(const Described& command, const void* queue, Pick pick = Pick::certain);

/// Remembers which command's timestamps belong to a program's event that our barrier signalled.
void remember_signal(ze_event_handle_t event, std::shared_ptr<ze::Submission> run,
                     std::size_t index);

/// Lets the program's event give its own timestamps again.
void forget_signal(ze_event_handle_t event);

/// Notes a command that signals the program's event itself, without a barrier of ours.
void signals_directly(ze_command_list_handle_t list, ze_event_handle_t event);

}  // namespace oclze::ze_tracer::timing
