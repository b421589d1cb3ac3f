#include <oclze/ocl.hpp>
#include <oclze/ze.hpp>

#include "probe/probe.hpp"
#include "self_check/checks.hpp"
#include "self_check/worker.hpp"

namespace oclze::self_check {
namespace {

constexpr unsigned char marked[] = {
#include "marked.spv.inc"
};

/// The marks must show each thread once, and together take no longer than their launch did.
Result<Outcome> judge_marks(const ThreadTimes& times, std::size_t expected,
                            const ThreadMarks& marks, std::optional<std::uint64_t> launch_ns) {
  const auto summary = OCLZE_TRY(summarize_threads(times));
  const std::string detail =
      fmt::format("{} of {} threads, on {} of {} {}s", summary.threads, expected, summary.units,
                  marks.units ? std::to_string(*marks.units) : "its", marks.unit_name);
  // An operating system may move a CPU's threads to more cores than the driver counts.
  const bool has_too_many_units =
      marks.min_lanes && summary.units > marks.units.value_or(UINT32_MAX);
  if (summary.threads != expected || summary.span == 0 || has_too_many_units)
    return Outcome{Verdict::failed, detail};
  if (!marks.tick_ns || !launch_ns) return Outcome{Verdict::passed, detail};
  const double share =
      static_cast<double>(summary.span) * *marks.tick_ns / static_cast<double>(*launch_ns);
  return passed_if(share <= 1.1,
                   fmt::format("{}, over {:.0f}% of their launch", detail, 100 * share));
}

Result<Outcome> check_on_opencl(const Device& device) {
  const auto built = probe::Probe::build(device.position);
  if (!built && built.error().kind == ErrorKind::unsupported)
    return Outcome{Verdict::not_checked, built.error().message};
  if (!built) return built.error();
  const auto run = OCLZE_TRY(built->run({.groups = 64}));
  return judge_marks(run.times, std::size_t{run.groups} * run.threads_per_group, run.marks,
                     run.event_ns);
}

Result<Outcome> check_on_level_zero(const Device& wanted) {
  ze_device_handle_t device = OCLZE_TRY(device_at(ze::find_devices, wanted.position));
  const DeviceInfo info = OCLZE_TRY(ze::device_info(device));
  const auto marks = thread_marks_for(info);
  if (!marks) return Outcome{Verdict::not_checked, marks.error().message};
  const LaunchShape shape{value_count, 64};
  const auto context = OCLZE_TRY(ze::create_context(device));
  const auto program = OCLZE_TRY(ze::build_from_spirv(context, device, marked));
  const auto kernel = OCLZE_TRY(ze::create_kernel(program, "marked"));
  const auto values = OCLZE_TRY(ze::create_buffer(context, device, value_count * sizeof(int)));
  const auto buffer =
      OCLZE_TRY(ze::create_thread_buffer(context, device, thread_capacity(*marks, shape)));
  auto list = OCLZE_TRY(ze::create_stream(context, device));
  Profiler profiler;
  OCLZE_TRY(ze::launch(profiler, list, kernel, shape, values, buffer));
  OCLZE_TRY(profiler.sync());
  const auto times = OCLZE_TRY(ze::read_threads(buffer, *marks));
  const auto lanes = OCLZE_TRY(ze::kernel_resources(kernel)).simd_width;
  return judge_marks(times, value_count / lanes.value_or(1), *marks,
                     profiler.records().at(0).duration_ns);
}

}  // namespace

Result<Outcome> check_thread_marks(const Device& device) {
  if (device.is_simulated) return nothing_executes;
  return device.api == Api::opencl ? check_on_opencl(device) : check_on_level_zero(device);
}

}  // namespace oclze::self_check
