#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "monitor/dashboard.hpp"

namespace oclze::monitor {

/// Takes over the terminal on stdout. It is put back on destruction, on a signal that ends the
/// process, a crash in a driver included, and while the process is stopped. One at a time.
class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  /// Says whether stdout is a terminal that can be drawn on, with this process in its foreground.
  static bool is_available();
  Screen screen() const;
  void show(const std::vector<std::string>& lines) const;

  enum class Event { time_is_up, redraw, quit };
  Event wait_until(std::chrono::steady_clock::time_point deadline) const;

 private:
  Screen style_;
  bool has_keys_;
};

}  // namespace oclze::monitor
