#pragma once

#include <array>
#include <cstdint>
#include <random>

#include "trace/writer.hpp"

namespace oclze::recorder {

/// Accounts for the time that one thread spends in calls.
///
/// Reading the clock around every call would cost as much as a short call itself. So each frequent
/// function is timed just so often that this costs a thousandth of its time, and a timed call
/// stands for those since the last. Their estimated time is summed, and written a hundred times a
/// second.
class CallMeter {
 public:
  static constexpr std::size_t most_functions = 448;

  /// Counts a call of a frequent function, and says whether to time it.
  bool is_due(std::size_t function) { return --functions_[function].countdown == 0; }
  /// Passes over a call that was due but cannot be timed.
  void postpone(std::size_t function) {
    functions_[function].countdown = functions_[function].stride;
  }

  /// Marks the thread as being in a call from this time on, until `add`. A hang then shows.
  void mark_start(std::uint64_t start_ns) {
    if (mark_ != nullptr) mark_->set(start_ns / 1000);
  }
  void add(std::size_t function, const trace::Call& call, trace::ThreadWriter& writer);
  /// Writes the sums so far.
  void flush(std::uint64_t now_ns, trace::ThreadWriter& writer);

 private:
  struct Function {
    std::uint16_t countdown = 1;
    /// The number of calls that the countdown began with.
    std::uint16_t stride = 1;
    std::uint16_t timed = 0;
    std::uint16_t mean_ns = 0;
  };

  /// Adds the calls that were passed over before this one, and chooses the next one to time.
  void extrapolate(Function& function, const trace::Call& call);

  std::array<Function, most_functions> functions_{};
  trace::GuardedWord* mark_ = nullptr;
  trace::CallSums sums_;
  /// The time since the sums' start that went to calls with events of their own.
  std::uint64_t recorded_ns_ = 0;
  std::minstd_rand random_;
};

/// Gives what one reading of the host's clock takes.
std::uint64_t clock_cost_ns();

}  // namespace oclze::recorder
