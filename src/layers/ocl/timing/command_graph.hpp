#pragma once

#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "layers/common/backlog.hpp"
#include "layers/ocl/timing/event_reader.hpp"

namespace oclze::ocl_layer::timing {

/// One queue's part of the graph of unread commands, whose edges lead to what each waits for. After
/// a wait, exactly the commands that it covered are read. Thread-safe.
///
/// Two kinds of queue cannot simply be polled from their oldest command on. An out-of-order queue
/// may have any number of unfinished commands before the one that was waited for. And some of
/// Intel's GPUs answer a question about a command that nobody has waited for only once all
/// submitted work has run.
class CommandGraph : public std::enable_shared_from_this<CommandGraph> {
 public:
  /// Names a command by its queue and its position there.
  struct Link {
    std::weak_ptr<CommandGraph> graph;
    std::uint64_t position;
  };

  struct Command {
    /// The slot is empty for a command that is not timed, and the event may then be null.
    EventReader::Work work;
    std::vector<Link> waits_for;
    /// The command also waits for all of its queue's commands before this position.
    std::uint64_t waits_for_all_before = 0;
    /// All later commands of the queue wait for this one.
    bool is_barrier = false;
    /// The program has the command's event.
    bool is_exposed = false;
    /// The count of the queue's unwatched launches that are over when this command is.
    std::uint64_t unwatched_before = 0;
  };

  CommandGraph(cl_device_id device, const ocl::DeviceTraits& traits, bool in_order,
               std::shared_ptr<recorder::Backlog> backlog);

  /// Says whether any graph has commands.
  static bool any_in_use() { return graphs_in_use.load(std::memory_order_relaxed) != 0; }

  /// Gives the position that the next command will have.
  std::uint64_t end() const { return end_.load(std::memory_order_relaxed); }
  /// Gives nothing for an event that has been read, or is not of this queue.
  std::optional<Link> find(cl_event event);

  Link add(Command&& command);

  /// Reads a command that is known to have finished, and all that it waited for.
  static void finished(const Link& command);
  void finished_before(std::uint64_t position);

  /// A queue's release may have waited for its commands, and their events should not keep it alive.
  void queue_released();

  /// Asks about the commands of every graph, and reads those that have finished. Where asking may
  /// block, it happens on another thread, and `patience` bounds the wait for each answer.
  static void sweep_all(std::chrono::milliseconds patience);

 private:
  using Commands = std::map<std::uint64_t, Command>;
  /// The positions from `first` up to `last`, which is not included.
  struct Span {
    std::shared_ptr<CommandGraph> graph;
    std::uint64_t first;
    std::uint64_t last;
  };

  static void read_spans(std::vector<Span> spans);
  Commands::node_type take_first_of(const Span& span);
  bool read(const Command& command);
  void put_back(Commands::node_type node);

  void sweep(std::chrono::milliseconds patience);
  /// Asks about the first command from `position` on, and moves that past it. Gives false at the
  /// end.
  bool sweep_step(std::uint64_t& position, std::uint64_t last);
  static bool is_unread(const Link& link);
  void enlist();
  bool delist_if_empty();
  void forget_parents_commands();

  static inline constinit std::atomic<std::size_t> graphs_in_use = 0;

  const bool in_order_;
  const bool asking_may_block_;
  const std::shared_ptr<recorder::Backlog> backlog_;
  std::atomic<std::uint64_t> end_ = 0;

  /// No event is asked about while one of these mutexes is held.
  ForkSafeMutex reader_mutex_;
  EventReader reader_;
  ForkSafeMutex mutex_;
  Commands commands_;
  std::unordered_map<cl_event, std::uint64_t> exposed_;
  std::optional<std::uint64_t> last_barrier_;
  std::size_t sweep_at_size_ = EventReader::batch;
  std::size_t swept_by_releases_ = 0;
  bool is_listed_ = false;
  std::uint64_t generation_ = recorder::generation();
  std::vector<Commands*> inherited_;
};

}  // namespace oclze::ocl_layer::timing
