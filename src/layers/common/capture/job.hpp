#pragma once

#include "layers/common/capture/draft.hpp"

namespace oclze::recorder::captures {

enum class Phase { before, after };

/// The commands around a captured launch. In each phase the device copies the memory to the host,
/// and then waits at a gate. So the program's thread never waits in its enqueue, the launch starts
/// only once its inputs are on disk, and it is seen to end only once its outputs are.
class Gates {
 public:
  enum class Progress {
    pending,
    copied,
    /// The driver has refused the launch.
    withdrawn,
  };

  Gates() = default;
  Gates(const Gates&) = delete;
  Gates& operator=(const Gates&) = delete;
  virtual ~Gates() = default;

  /// Gives an error only once the device has stopped writing to the host's memory.
  virtual Result<Progress> progress(Phase phase) = 0;
  /// Opening a gate again does nothing.
  virtual void open(Phase phase) noexcept = 0;
  virtual std::optional<std::uint64_t> duration_ns() = 0;
};

/// Starts the thread that writes the capture and opens its gates. If there is no thread to be had,
/// the gates are opened at once. `owner` is for `end_jobs_of`.
void start_job(Draft draft, const std::shared_ptr<Gates>& gates, const void* owner) noexcept;

/// Writes a capture that has only the launch's description, and the reason.
void record_refusal(Draft draft, std::string_view reason);

/// Waits for the owner's jobs. One whose launch has not ended within a second gives up.
void end_jobs_of(const void* owner);

}  // namespace oclze::recorder::captures
