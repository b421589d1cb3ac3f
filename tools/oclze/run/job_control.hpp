#pragma once

#include "base/descriptor.hpp"

namespace oclze::run {

/// Keeps the terminal working for a program that makes a process group of its own, as `timeout`
/// does.
///
/// Alone, the program would lead the shell's job, and that call would change nothing. Here this
/// process leads the job, so it hands the terminal to the new group, and stops when the program
/// does.
class JobControl {
 public:
  explicit JobControl(pid_t program);
  JobControl(const JobControl&) = delete;
  JobControl& operator=(const JobControl&) = delete;
  ~JobControl() { take_terminal_back(); }

  /// No signal tells of a new group, so `follow` must be called from time to time while this is
  /// true.
  bool needs_polling() const { return static_cast<bool>(terminal_); }
  /// Hands the terminal over if this job has it, and the program has made its own group.
  void follow() const;
  /// Stops this job if the program was stopped in its own group, and returns once both go on.
  void program_stopped(int signal) const;

 private:
  bool has_own_group() const;
  void give_terminal(pid_t group) const;
  void take_terminal_back() const;

  pid_t program_;
  /// The terminal is open only if this process leads a job on it.
  Descriptor terminal_;
};

}  // namespace oclze::run
