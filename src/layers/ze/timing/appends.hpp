#pragma once

#include "layers/ze/timing/lists.hpp"

namespace oclze::ze_tracer::timing {

/// Carries one of the program's commands from just before the driver's append to just after it.
///
/// The command always signals an event of ours, and a barrier after it signals the program's. So it
/// does not matter what kind of pool the program's event is from, or when it is reset or reused.
class Append {
 public:
  /// Gives null if the command is not traced. Replaces `signal` if the command is to be timed.
  static std::unique_ptr<Append> begin(ze_command_list_handle_t list, ze_event_handle_t& signal,
                                       Described&& command);

  void finish(ze_result_t status);

 private:
  bool passed_over() const { return slot_ && slot_.pick() == Pick::passed_over; }

  std::shared_ptr<List> list_;
  std::shared_ptr<const Described> described_;
  std::shared_ptr<ze::TimedCommand> command_;
  std::shared_ptr<ze::Submission> run_;
  trace::Slot slot_;
};

}  // namespace oclze::ze_tracer::timing
