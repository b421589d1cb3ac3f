#pragma once

#include <csignal>
#include <set>
#include <utility>

#include <oclze/result.hpp>

#include "base/descriptor.hpp"

namespace oclze::run {

/// An idle process beside the program. A signal does not say whether it was sent to this process
/// alone, or to its whole group or job. If the witness got it too, then so did the program.
class SignalWitness {
 public:
  /// The signals must be blocked. `arguments` are the program's, and point into our own argv.
  SignalWitness(const sigset_t& signals, char* const* arguments);
  SignalWitness(const SignalWitness&) = delete;
  SignalWitness& operator=(const SignalWitness&) = delete;
  ~SignalWitness();

  pid_t process() const { return process_; }

  /// Says whether the witness got this signal from the same sender. It waits up to 50 ms for that.
  bool also_got(const siginfo_t& signal);

 private:
  pid_t process_ = -1;
  Descriptor reports_{-1};
  /// The signals, each with its sender, that the witness has reported and nobody has asked about.
  std::multiset<std::pair<int, pid_t>> unclaimed_;
};

}  // namespace oclze::run
