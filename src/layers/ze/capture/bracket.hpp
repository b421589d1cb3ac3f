#pragma once

#include <span>

#include "layers/common/capture/job.hpp"
#include "layers/ze/capture/arguments.hpp"
#include "ze/list_events.hpp"
#include "ze/owned.hpp"

namespace oclze::ze_tracer::capturing {

/// The commands around a launch, in the launch's own list. Each gate is an event that the host
/// signals. A copy from another list could be stuck behind that gate, on the same engine.
///
/// A regular list copies at each execution. Its gates stay open, except in the one that is
/// captured.
class Bracket final : public captures::Gates {
 public:
  using Phase = captures::Phase;

  static Result<std::shared_ptr<Bracket>> create(const ze::ListSetup& list, Images images,
                                                 const std::vector<captures::Staged>& staged,
                                                 std::optional<TimerInfo> timer);

  // These append their commands, and are called in this order, with the launch after the second.
  Result<void> append_inputs(std::span<ze_event_handle_t> waits);
  Result<void> append_first_gate();
  /// `signal` is an event of the program's that was taken from the launch, or null.
  void append_outputs(ze_event_handle_t signal) noexcept;

  /// Has a regular list's next execution wait at the gates.
  Result<void> close_gates();
  /// Says that the driver has refused the launch, or the execution of its list.
  void withdraw(bool has_copied) { state_ = has_copied ? State::refused : State::never_submitted; }

  /// Waits until the device has left the bracket. It returns at once if the launch has not begun.
  void wait_until_left();
  /// Has another immediate list wait for that too. Gives false unless the bracket is in an
  /// immediate list. Both need a bracket that signals no event of the program's.
  bool hold_back(ze_command_list_handle_t other) const;

  Result<Progress> progress(Phase phase) override;
  void open(Phase phase) noexcept override;
  std::optional<std::uint64_t> duration_ns() override;

 private:
  using Event = ze::Owned<ze_event_handle_t>;
  enum class State { submitted, refused, never_submitted, without_outputs };

  struct Copy {
    void* host;
    const void* address;
    std::size_t size;
    ze_image_handle_t image;
  };

  struct Side {
    /// Is signalled right before the launch, or right after it.
    Event stamp;
    Event copied;
    Event gate;
    std::atomic<bool> is_open = false;
  };

  Side& of(Phase phase) { return sides_.at(static_cast<std::size_t>(phase)); }
  Result<void> append_barrier(ze_event_handle_t signal, ze_event_handle_t wait = nullptr) const;
  Result<void> append_copies(const Side& side) const;
  Result<void> append_tail();

  ze::ListSetup list_;
  std::optional<TimerInfo> timer_;
  std::vector<Copy> copies_;
  ze::Owned<ze_event_pool_handle_t> plain_pool_;
  ze::Owned<ze_event_pool_handle_t> stamp_pool_;
  std::array<Side, 2> sides_;
  Event left_;
  std::atomic<State> state_ = State::submitted;
};

}  // namespace oclze::ze_tracer::capturing
