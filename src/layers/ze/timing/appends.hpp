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
  /// May replace `signal`. With `since`, the command's time runs from the end of that one.
  static std::unique_ptr<Append> begin(List& known, ze_event_handle_t& signal,
                                       SharedDescribed command,
                                       std::shared_ptr<const ze::TimedCommand> since = nullptr);
  /// Describes the command first. Gives null if the list is not traced.
  static std::unique_ptr<Append> begin(ze_command_list_handle_t list, ze_event_handle_t& signal,
                                       Described command,
                                       std::shared_ptr<const ze::TimedCommand> since = nullptr);

  /// Starts the query of a kernel that is timed, if metrics were asked for.
  void begin_metrics(std::span<ze_event_handle_t> waits) {
    if (command_) list_->events.begin_metrics(*command_, waits);
  }

  void finish(ze_result_t status);

 private:
  bool passed_over() const { return slot_ && slot_.pick() == Pick::passed_over; }
  /// Sets `command_` and `use_`. Gives the reason if the command cannot be timed.
  const char* choose_events();
  /// Appends what must follow the command.
  void append_signals();
  void follow();

  List* list_ = nullptr;
  SharedDescribed described_;
  /// Why the command cannot be timed, or null if it can.
  const char* untimed_reason_ = nullptr;
  std::uint32_t ticket_ = 0;
  EventUse use_;
  std::shared_ptr<ze::TimedCommand> command_;
  std::shared_ptr<ze::Submission> run_;
  trace::Slot slot_;
};

}  // namespace oclze::ze_tracer::timing
