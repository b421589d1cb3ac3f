#include "ocl/tracked_reader.hpp"

#include <algorithm>

#include "ocl/info.hpp"

namespace oclze::ocl {
namespace {

/// A marker may be stuck behind unrelated work. The duration is exact without it; only the
/// command's place on the host's clock is rougher.
constexpr std::uint64_t marker_grace_ns = 100'000'000;

void ask_about(const Dispatch& cl, Marker* marker, bool flushes) {
  if (marker != nullptr && !marker->is_over)
    marker->is_over = progress_of(cl, marker->event.get(), flushes) != Progress::running;
}

}  // namespace

Result<std::shared_ptr<Marker>> enqueue_marker(const Dispatch& cl, cl_command_queue queue) {
  auto marker = std::make_shared<Marker>();
  cl_event event = nullptr;
  marker->call.before_ns = host_time_ns();
  OCLZE_TRY(OCLZE_CL_CALL(cl, clEnqueueMarkerWithWaitList, queue, 0, nullptr, &event));
  marker->call.after_ns = host_time_ns();
  marker->event = own(cl, event);
  return marker;
}

TrackedReader::TrackedReader(const Dispatch& cl, cl_device_id device, const DeviceTraits& traits,
                             FindingsSink sink)
    : cl_(cl),
      clock_(device, traits.platform),
      is_intel_gpu_(traits.identity.intel_gpu()),
      sink_(std::move(sink)) {}

Question TrackedReader::question(const Work& work) const {
  return [&cl = cl_, about_event = question_about(cl_, work.event.get()),
          marker = work.marker](bool flushes) {
    const Progress progress = about_event(flushes);
    ask_about(cl, marker.get(), flushes);
    return progress;
  };
}

Progress TrackedReader::read(Work& work) {
  const auto answer = read_after_state(cl_, work.event.get());
  if (!answer) return Progress::running;
  // On Intel's GPUs, only the question may ask about the marker.
  if (!is_intel_gpu_) ask_about(cl_, work.marker.get(), false);
  if (*answer && work.marker && !work.marker->is_over &&
      host_time_ns() - work.known_at_ns < marker_grace_ns)
    return Progress::running;

  const auto times = *answer ? host_times(work, **answer) : *answer;
  sink_.finish(work.slot, times ? Outcome{*times} : Outcome::untimed(times.error().message));
  return times ? Progress::finished : Progress::failed;
}

Result<Timestamps> TrackedReader::host_times(const Work& work, Timestamps times) {
  if (work.marker && work.marker->is_over) {
    const auto queued =
        OCLZE_CL_INFO(cl_ulong, cl_, clGetEventProfilingInfo, work.marker->event.get(),
                      cl_profiling_info{CL_PROFILING_COMMAND_QUEUED});
    clock_.observe(cl_, queued.value_or(0), work.marker->call);
  }
  if (work.since) {
    const auto earlier = read_after_state(cl_, work.since.get());
    if (!earlier) return make_error(ErrorKind::driver, "the command before it has not finished");
    const Timestamps first = OCLZE_TRY(*earlier);
    times = {first.queued_ns, first.submit_ns, std::min(first.end_ns, times.end_ns), times.end_ns};
  }
  clock_.observe_before(times.queued_ns, work.known_at_ns);
  return clock_.to_host(times);
}

}  // namespace oclze::ocl
