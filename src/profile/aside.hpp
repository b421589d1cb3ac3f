#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace oclze {

/// How long a caller that wants answers waits for the next one.
inline constexpr std::chrono::milliseconds patience_for_an_answer{200};

/// Asks a driver the questions that may block until the host program does something. At most one
/// short-lived thread at a time does the asking. Thread-safe.
class Aside {
 public:
  Aside();

  /// Calls `step` on that thread until it gives false. The caller waits only for as long as each
  /// step takes less than `patience`, so `step` must own all that it uses. Nothing runs if there is
  /// no thread to be had, or if the last one does not end within that patience.
  void run(std::function<bool()> step, std::chrono::milliseconds patience) const noexcept;

 private:
  struct Job;

  static void work_on(Job& job);
  bool start_thread() const;
  bool wait(std::chrono::milliseconds patience) const;

  std::shared_ptr<Job> job_;
};

}  // namespace oclze
