#pragma once

#include <chrono>
#include <memory>

#include "layers/common/backlog.hpp"
#include "layers/ze/graph_capture.hpp"
#include "layers/ze/tracer.hpp"
#include "ze/list_events.hpp"

namespace oclze::ze_tracer {

/// A program may submit a list that is still running, though Level Zero forbids it. We hold it back
/// this long to read the times that it would overwrite, but no longer: it may be waiting for the
/// host.
inline constexpr std::chrono::seconds patience{2};

/// One of the program's commands, as the recording describes it.
struct Described {
  trace::Site site;
  std::optional<std::uint64_t> bytes;
  /// The event that the program gave it.
  ze_event_handle_t signal = nullptr;
  /// If not null, it cannot be timed, for this reason.
  const char* untimed_reason = nullptr;
  /// Of the site, on any queue.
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
  static bool asking_may_stall() { return false; }
  static bool collect(const PendingCommand& pending);
};

/// What the tracer knows about one of the program's lists. Like that, for one thread at a time.
struct List {
  List(const ze::ListSetup& setup, const ze::DeviceClock& clock)
      : events(api(), setup, clock), capture(setup) {}

  bool immediate() const { return events.setup().kind == ze::ListKind::immediate; }

  /// Follows a command that the driver has accepted.
  void follow(PendingCommand pending) const;

  ze::ListEvents events;
  GraphCapture capture;
  /// Beside each of `events.commands()`.
  std::vector<std::shared_ptr<const Described>> commands;
  /// Those of a regular list that have no event.
  std::vector<std::shared_ptr<const Described>> untimed;
  /// The events that a regular list signals by itself, without a barrier of ours.
  std::vector<ze_event_handle_t> own_signals;
  /// A regular list that the driver would refuse to execute together with our marker.
  bool goes_alone = false;
  /// If not null, its commands are only counted, for this reason.
  const char* untimed_reason = nullptr;
  /// Commands may overtake each other, but what a program can wait for is always all up to some
  /// point.
  std::shared_ptr<recorder::BacklogOf<RunReader>> backlog =
      std::make_shared<recorder::BacklogOf<RunReader>>(true);
};

/// Null for a list that was made before the tracer was there.
std::shared_ptr<List> find_list(ze_command_list_handle_t list);

/// Call it for each cooperative launch, also one that is not recorded.
void note_cooperative_launch(ze_command_list_handle_t list);

/// Writes the record of a command that is about to be submitted to this queue or immediate list.
trace::Slot begin_command(const Described& command, const void* queue, Pick pick = Pick::certain);

/// The program's event was signalled by a barrier of ours. This keeps what it would have held.
void remember_signal(ze_event_handle_t event, std::shared_ptr<ze::Submission> run,
                     std::size_t index);

/// The event holds its own timestamps again.
void forget_signal(ze_event_handle_t event);

/// For a command that signals the program's event by itself.
void signals_directly(ze_command_list_handle_t list, ze_event_handle_t event);

}  // namespace oclze::ze_tracer
