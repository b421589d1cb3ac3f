#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

namespace oclze {

/// What /proc says of a process.
struct ProcessStatus {
  std::string name;
  /// A letter, such as 'Z' for a process that has ended, or 'T' for one that is stopped.
  char state;
  pid_t parent;
  /// The clock ticks from the system's boot to the process's start.
  std::string start_time;
};

/// Gives nothing if there is no such process.
std::optional<ProcessStatus> status_of_process(pid_t id);

}  // namespace oclze
