#pragma once

#include "layers/ze/timing/lists.hpp"

namespace oclze::ze_tracer::timing {

/// Carries one of the program's commands from just before the driver's append to just after it.
///
/// A command without an event gets one of ours. One with an event is timed by that, except on an
/// in-order list if the program wants no timestamps from it, or reuses it too early. There it gets
/// one of ours too, and the program's is signalled next, which adds no order to such a list.
class Append {
 public:
  /// Gives null if the command is not traced. May replace `signal`. With `since`, the command's
  /// time runs from the end of that one.
  static std::unique_ptr<Append> begin(ze_command_list_handle_t list, ze_event_handle_t& signal,
                                       Described&& command,
                                       std::shared_ptr<const ze::TimedCommand> since = nullptr);

  void finish(ze_result_t status);

 private:
  bool passed_over() const { return slot_ && slot_.pick() == Pick::passed_over; }
  /// Sets `command_` and `use_`. Gives the reason if the command cannot be timed.
  const char* choose_events(const Described& command);
  /// Appends what must follow the command.
  void append_signals();
  void follow();

  std::shared_ptr<List> list_;
  std::shared_ptr<const Described> described_;
  EventUse use_;
  std::shared_ptr<ze::TimedCommand> command_;
  std::shared_ptr<ze::Submission> run_;
  trace::Slot slot_;
};

}  // namespace oclze::ze_tracer::timing
