#pragma once

#include <chrono>
#include <map>
#include <memory>

#include "layers/common/backlog.hpp"
#include "layers/ze/timing/graph_capture.hpp"
#include "layers/ze/timing/hooks.hpp"
#include "layers/ze/timing/stopwatch.hpp"
#include "ze/list_events.hpp"

namespace oclze::ze_tracer::timing {

/// A program may submit a list that is still running, though Level Zero forbids it. The tracer
/// waits this long to read the times that the new execution would overwrite. It waits no longer,
/// because the list may be waiting for the host.
inline constexpr std::chrono::seconds patience{2};

inline constexpr const char* timed_as_a_whole =
    "a list is mutable or cloneable, and is timed as a whole";

/// One of the program's commands, as the recording describes it.
struct Described {
  trace::Site site;
  std::optional<std::uint64_t> bytes;
  /// The id by which the program can change the command in a mutable list.
  std::optional<std::uint64_t> mutable_id;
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
  /// A device starts a list's commands in their order, or nearly, but a later one may end first.
  static constexpr std::size_t most_overtaken = 64;
  using Work = PendingCommand;
  static bool collect(const PendingCommand& pending);
};

/// What a command does to one of the program's events.
struct EventUse {
  enum class Kind {
    /// The command signals the event, and is timed by it.
    borrowed,
    /// The command signals an event of ours, and the program's is signalled right after it.
    forwarded,
    signalled,
    reset,
  };

  ze_event_handle_t event = nullptr;
  Kind kind = Kind::signalled;
  /// The position of a timed command in its run.
  std::size_t command = 0;
};

/// What the tracer knows about one of the program's lists. Only one thread at a time may use
/// it, as with the list itself.
struct List {
  List(const ze::ListSetup& setup, const ze::DeviceClock& clock)
      : events(api(), setup, clock),
        capture(setup),
        place(place_of(setup.device)),
        in_order(setup.may_be_in_order),
        backlog(std::make_shared<recorder::BacklogOf<RunReader>>(
            in_order ? 0 : RunReader::most_overtaken)) {}

  bool immediate() const { return events.setup().kind == ze::ListKind::immediate; }

  ze::ListEvents events;
  GraphCapture capture;
  const trace::DevicePlace place;
  const bool in_order;
  /// Each append to it waits for its command.
  bool is_synchronous = false;
  /// The program may change such a list's events unseen, or run copies of it. It is timed as a
  /// whole.
  bool is_mutable_or_cloneable = false;
  std::shared_ptr<recorder::BacklogOf<RunReader>> backlog;

  /// Describes each of `events.commands()`, in the same order.
  std::vector<std::shared_ptr<const Described>> commands;
  /// The commands of a regular list that are only counted.
  std::vector<std::shared_ptr<const Described>> untimed;
  /// What a regular list does to the program's events, in order.
  std::vector<EventUse> uses;
  /// For each event, the last command of a regular list that is timed by it, unless that has a
  /// copy.
  std::map<ze_event_handle_t, std::size_t> borrowers;
  /// How many copies of timestamps have been appended.
  std::size_t copies = 0;
  /// The commands whose events the device is to read, until the next timed command takes them over.
  ze::TimedCommands queried;
  /// The id that the next launch has, in a mutable list.
  std::optional<std::uint64_t> next_mutable_id;
  /// A few bytes of host memory, for fills that only serve to signal an event.
  std::shared_ptr<void> scratch;
  Stopwatch stopwatch;
};

/// Gives null for a list that was made before the tracer was attached.
std::shared_ptr<List> find_list(ze_command_list_handle_t list);

/// Gives zeroed memory, or null.
std::shared_ptr<void> new_host_memory(const List& list, std::size_t size,
                                      ze_host_mem_alloc_flags_t flags = 0);

/// Reads what is over, now that the program has waited for all of the list.
void list_was_awaited(const List& list);

/// Completes the command's site, and computes its key.
void describe_on(const List& list, Described& command);

/// Writes the record of a command that is about to be submitted to this queue or immediate list.
trace::Slot begin_command(const Described& command, const void* queue, Pick pick = Pick::certain);

/// Commands that are counted before their submission, and end untimed or refused after it.
class CountedCommands {
 public:
  void add(const Described& command, const void* queue, const char* reason);
  void finish(ze_result_t status) const;

 private:
  std::vector<std::pair<trace::Slot, const char*>> slots_;
};

}  // namespace oclze::ze_tracer::timing
