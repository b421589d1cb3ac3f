#pragma once

#include <memory>

#include "ocl/device_clock.hpp"
#include "ocl/event_times.hpp"
#include "profile/pending_work.hpp"

namespace oclze::ocl {

/// A command that is timed by its event.
class PendingEvent final : public PendingWork {
 public:
  /// Times a command that the library enqueued. With `since`, the time runs from that earlier
  /// command's end.
  PendingEvent(const Dispatch& cl, DeviceClock& clock, Enqueued command,
               Owned<cl_event> since = nullptr);

  /// Times a command that the host enqueued on `queue`.
  PendingEvent(const Dispatch& cl, DeviceClock& clock, Owned<cl_event> event,
               cl_command_queue queue);

  bool collect(ProfileRecord& record) override;
  std::shared_ptr<RiskyQuestion> question() override;
  void flush() override;
  std::size_t batch() const override { return commands_between_polls; }

 private:
  class Question;

  bool is_marker_over() const;
  Result<Timestamps> host_times(Timestamps times);

  const Dispatch& cl_;
  DeviceClock& clock_;
  Owned<cl_event> event_;
  Owned<cl_event> since_;
  std::uint64_t known_at_ns_;
  std::optional<Bracket> call_;
  std::shared_ptr<const Enqueued> clock_marker_;
  std::shared_ptr<Question> question_;
};

}  // namespace oclze::ocl
