#pragma once

#include <algorithm>

#include "profile/pending_work.hpp"
#include "ze/device_clock.hpp"

namespace oclze::ze {

/// A command that someone else appended, timed by their event.
class PendingEvent final : public PendingWork {
 public:
  PendingEvent(const DeviceClock& clock, ze_event_handle_t event) : clock_(clock), event_(event) {}

  bool collect(ProfileRecord& record) override {
    const auto over = clock_.has_signalled(event_);
    if (over && !*over) return false;
    const auto times = over ? host_times() : over.error();
    if (!times) record.untimed_reason = times.error().message;
    record.timestamps = if_known(times);
    return true;
  }

  void flush() override {}

 private:
  Result<Timestamps> host_times() const {
    const auto now = OCLZE_TRY(clock_.sample());
    const auto ticks = OCLZE_TRY(clock_.ticks_of(event_));
    const TileTime time = clock_.place_before(now, ticks.global);
    const std::uint64_t known_ns = std::min(tracked_ns_, time.start_ns);
    return Timestamps{known_ns, known_ns, time.start_ns, time.end_ns};
  }

  const DeviceClock& clock_;
  ze_event_handle_t event_;
  std::uint64_t tracked_ns_ = host_time_ns();
};

}  // namespace oclze::ze
