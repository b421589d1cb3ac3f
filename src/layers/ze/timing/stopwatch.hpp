#pragma once

#include <array>

#include "ze/list_events.hpp"

namespace oclze::ze_tracer::timing {

/// Times a regular list as a whole, by two lists of one barrier that are executed around it.
class Stopwatch {
 public:
  struct Lap {
    ze_command_list_handle_t before;
    ze_command_list_handle_t after;
    std::shared_ptr<ze::Submission> run;
  };

  /// Fails if the last lap is not over.
  Result<Lap> prepare(ze::ListEvents& events);
  /// Ends the last lap without a time, unless it is over.
  void abandon_unfinished();

 private:
  struct Barriers {
    std::array<ze::Owned<ze_command_list_handle_t>, 2> lists;
    std::shared_ptr<const ze::TimedCommand> span;
  };

  static Result<std::shared_ptr<Barriers>> create(ze::ListEvents& events);

  /// They take turns, since a barrier's own list is still running when its event signals.
  std::array<std::shared_ptr<Barriers>, 2> turns_;
  std::shared_ptr<ze::Submission> last_;
};

}  // namespace oclze::ze_tracer::timing
