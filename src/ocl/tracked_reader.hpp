#pragma once

#include <atomic>

#include "ocl/event_reader.hpp"
#include "profile/findings.hpp"

namespace oclze::ocl {

/// A marker's event, and the host's clock on both sides of the call that enqueued it.
struct Marker {
  Owned<cl_event> event;
  Bracket call;
  std::atomic<bool> is_over = false;
};

Result<std::shared_ptr<Marker>> enqueue_marker(const Dispatch& cl, cl_command_queue queue);

/// Reads a linked profiler's tracked events and spans. No enqueue of such a command was timed on
/// the host, so a marker relates the two clocks. This is a Reader of BacklogOf.
class TrackedReader {
 public:
  struct Work {
    Launch slot;
    Owned<cl_event> event;
    /// The command had been enqueued by this time.
    std::uint64_t known_at_ns = 0;
    /// Null if the clocks have been compared lately.
    std::shared_ptr<Marker> marker;
    /// If not null, the time runs from the end of this earlier command.
    Owned<cl_event> since;
  };

  TrackedReader(const Dispatch& cl, cl_device_id device, const DeviceTraits& traits,
                FindingsSink sink);

  Progress read(Work& work);
  static void pass(Work& /*work*/) {}
  Question question(const Work& work) const;
  void end_batch() noexcept { sink_.end_batch(); }

 private:
  Result<Timestamps> host_times(const Work& work, Timestamps times);

  const Dispatch& cl_;
  EventClock clock_;
  bool is_intel_gpu_;
  FindingsSink sink_;
};

}  // namespace oclze::ocl
