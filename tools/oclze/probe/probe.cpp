#include "probe/probe.hpp"

#include <algorithm>

#include <oclze/ocl.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "device/selection.hpp"
#include "inspect/formats.hpp"
#include "inspect/inspect.hpp"

namespace oclze::probe {
namespace {

constexpr unsigned char kernel_text[] = {
#include "probe.cl.inc"
};

/// Every Intel GPU supports this sub-group size.
constexpr std::uint32_t intel_lanes = 16;

Result<cl_device_id> choose_device(std::optional<std::size_t> number) {
  const auto found = OCLZE_TRY(ocl::find_devices(DeviceType::any, VendorFilter::any));
  if (found.devices.empty()) return no_device_error("OpenCL", found.notes);
  if (number && *number < found.devices.size()) return found.devices[*number];
  if (number) {
    return make_error(ErrorKind::invalid_argument,
                      "no OpenCL device {}: 'oclze devices' lists them, from 0 to {}", *number,
                      found.devices.size() - 1);
  }
  return std::ranges::min(found.devices, {}, [](cl_device_id device) {
    const auto info = ocl::device_info(device);
    return !info || !thread_marks_for(*info) ? 2 : info->type == DeviceType::gpu ? 0 : 1;
  });
}

std::uint32_t groups_for_a_few_waves(const Run& run) {
  constexpr std::uint32_t warps_an_sm = 64;
  const std::uint32_t units = run.marks.units.value_or(1);
  if (!run.marks.min_lanes) return 8 * units;
  return std::max(
      4 * units * run.device.threads_per_eu.value_or(warps_an_sm) / run.threads_per_group, 1U);
}

}  // namespace

Result<Probe> Probe::build(std::optional<std::size_t> device) {
  Probe probe;
  probe.device_ = OCLZE_TRY(choose_device(device));
  // The probe runs on one tile. No hardware id names a tile, so the EUs of several would be mixed
  // up.
  auto tiles = ocl::sub_devices(probe.device_).value_or({});
  if (!tiles.empty() && OCLZE_TRY(ocl::device_info(probe.device_)).type == DeviceType::gpu) {
    probe.tile_ = std::move(tiles.front());
    probe.device_ = probe.tile_;
  }
  probe.info_ = OCLZE_TRY(ocl::device_info(probe.device_));
  if (probe.tile_ != nullptr) probe.info_.name += ", tile 0";
  probe.marks_ = OCLZE_TRY(thread_marks_for(probe.info_));
  probe.lanes_ = probe.marks_.min_lanes.value_or(1);
  std::string options = probe.marks_.options;
  if (probe.marks_.variant == MarkVariant::intel_gpu) {
    probe.lanes_ = intel_lanes;
    options += fmt::format(" -DLANES={}", intel_lanes);
  }
  const std::string source = fmt::format("{}{}", thread_marks_source(), as_text(kernel_text));
  probe.context_ = OCLZE_TRY(ocl::create_context(probe.device_));
  probe.program_ =
      OCLZE_TRY(ocl::build_from_source(probe.context_, probe.device_, source, options));
  probe.kernel_ = OCLZE_TRY(ocl::create_kernel(probe.program_, "probe"));
  return probe;
}

Result<Run> Probe::run(const Request& request) const {
  const bool is_gpu = marks_.min_lanes.has_value();
  Run run{.device = info_,
          .marks = marks_,
          .threads_per_group = request.threads_per_group.value_or(is_gpu ? 4 : 1),
          .work = request.work.value_or(is_gpu ? 100'000 : 1'000'000)};
  run.groups = request.groups.value_or(groups_for_a_few_waves(run));

  const std::uint64_t most = info_.max_group_size.value_or(UINT32_MAX) / lanes_;
  if (run.threads_per_group > most) {
    return make_error(ErrorKind::invalid_argument, "a group on '{}' has at most {} threads, not {}",
                      info_.name, most, run.threads_per_group);
  }
  const std::size_t threads = std::size_t{run.groups} * (is_gpu ? run.threads_per_group : 1);
  if (threads > max_timed_threads) {
    return make_error(ErrorKind::invalid_argument, "at most {} threads can be timed, not {}",
                      max_timed_threads, threads);
  }

  const std::size_t items = std::size_t{run.threads_per_group} * lanes_;
  const LaunchShape shape{run.groups * items, items};
  const auto queue = OCLZE_TRY(ocl::create_queue(context_, device_));
  const auto buffer = OCLZE_TRY(ocl::create_thread_buffer(context_, threads));
  // A first launch may compile, and moves the buffer to the device. The second writes the same
  // records.
  OCLZE_TRY(ocl::launch(queue, kernel_, shape, nullptr, cl_uint{1}, buffer));
  Profiler profiler;
  OCLZE_TRY(ocl::launch(profiler, queue, kernel_, shape, nullptr, cl_uint{run.work}, buffer));
  run.times = OCLZE_TRY(ocl::read_threads(queue, buffer, marks_));
  OCLZE_TRY(profiler.sync());
  run.event_ns = profiler.records().at(0).duration_ns;
  return run;
}

Result<inspect::Kernel> Probe::code() const {
  if (!marks_.min_lanes) {
    return make_error(ErrorKind::unsupported,
                      "'{}' is a CPU, and gives no ISA; try --asm --simulate dg2", info_.name);
  }
  inspect::Inspection inspection;
  const Bytes binary = OCLZE_TRY(ocl::program_binary(program_, device_));
  inspection.add(OCLZE_TRY(inspect::read_binary(binary)));
  OCLZE_TRY(inspect::select(inspection.kernels, "probe"));
  inspect::Kernel& kernel = inspection.kernels.front();
  if (info_.architecture)
    kernel.set_platform(inspect::platform_named(to_string(*info_.architecture)));
  inspect::disassemble(inspection);
  if (kernel.assembly) return kernel;
  return make_error(ErrorKind::unsupported, "{}", join(inspection.notes, "\n"));
}

}  // namespace oclze::probe
