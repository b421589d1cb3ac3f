#pragma once

#include <chrono>
#include <map>
#include <memory>

#include "layers/common/backlogs.hpp"
#include "layers/ze/timing/graph_capture.hpp"
#include "layers/ze/timing/hooks.hpp"
#include "layers/ze/timing/stopwatch.hpp"
#include "ze/list_events.hpp"
#include "ze/run_reader.hpp"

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
  /// Hashes a kernel's name and input.
  Key variant;
  /// Hashes every field of the site except its queue.
  Key key;
};

using SharedDescribed = std::shared_ptr<const Described>;

/// The recording's sink, which also writes each tile's share of a launch, and its metrics.
struct TileSink : recorder::RecordingSink {
  struct Slot {
    trace::Slot record;
    /// Null unless the device has tiles, or metrics are measured.
    SharedDescribed command;
  };

  void finish(Slot& slot, const Outcome& outcome);
  void pass(Slot& slot) { RecordingSink::pass(slot.record); }
};
using Reader = ze::RunReader<TileSink>;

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
struct List : std::enable_shared_from_this<List> {
  /// A device starts a list's commands in their order, or nearly, but a later one may end first.
  static constexpr std::size_t most_overtaken = 64;

  List(const ze::ListSetup& setup, const ze::DeviceClock& clock)
      : events(api(), setup, clock),
        capture(setup),
        place(place_of(setup.device)),
        in_order(setup.may_be_in_order),
        backlog(recorder::new_backlog({ze::commands_between_polls, in_order ? 0 : most_overtaken},
                                      Reader({}))) {}

  bool immediate() const { return events.setup().kind == ze::ListKind::immediate; }
  /// Has the backlog follow a command that the driver has accepted. One without a run is unwatched.
  void follow(trace::Slot slot, const SharedDescribed& command, std::shared_ptr<ze::Submission> run,
              std::size_t index = 0, std::uint32_t ticket = 0) const;

  ze::ListEvents events;
  GraphCapture capture;
  const trace::DevicePlace place;
  const bool in_order;
  /// Counts the cores of the device, or is 0.
  std::uint32_t cores = 0;
  /// False for a list of an engine that only copies.
  bool runs_kernels = false;
  /// Each append to it waits for its command.
  bool is_synchronous = false;
  /// The program may change such a list's events unseen, or run copies of it. It is timed as a
  /// whole.
  bool is_mutable_or_cloneable = false;
  std::shared_ptr<BacklogOf<Reader>> backlog;
  /// The launches that have been described for this list, by their kernel and shape.
  KeyTable<SharedDescribed, 1024> launches;

  /// Describes each of `events.commands()`, in the same order.
  std::vector<SharedDescribed> commands;
  /// The commands of a regular list that are only counted, each with the reason.
  std::vector<std::pair<SharedDescribed, const char*>> untimed;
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

/// Gives null for a list that was made before the tracer was attached. The pointer holds until the
/// program destroys the list.
List* find_list(ze_command_list_handle_t list);

/// Gives zeroed memory, or null.
std::shared_ptr<void> new_host_memory(const List& list, std::size_t size,
                                      ze_host_mem_alloc_flags_t flags = 0);

/// Reads whatever has finished. What the program has waited for may have depended on any list.
void after_wait();
/// Reads what is over, now that the program has waited for all of the list.
void list_was_awaited(const List& list);

/// Completes the command's site, and computes its key.
SharedDescribed describe_on(const List& list, Described command);

/// Writes the record of a command that is about to be submitted to this queue or immediate list.
trace::Slot begin_command(const Described& command, const void* queue, Draw draw = {});

/// Commands that are counted before their submission, and end untimed or refused after it.
class CountedCommands {
 public:
  void add(const Described& command, const void* queue, const char* reason);
  void finish(ze_result_t status) const;

 private:
  std::vector<std::pair<trace::Slot, const char*>> slots_;
};

}  // namespace oclze::ze_tracer::timing
