#include <algorithm>
#include <chrono>
#include <thread>

#include <oclze/profile_record.hpp>
#include <oclze/thread_marks.hpp>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "device/selection.hpp"

namespace oclze {
namespace {

constexpr unsigned char header_text[] = {
#include "thread_marks.h.inc"
};

#if defined(__x86_64__)
/// PoCL's kernels read the time-stamp counter of this very host.
std::optional<double> cpu_tick_ns() {
  struct Moment {
    std::uint64_t ns;
    std::uint64_t ticks;
    std::uint64_t uncertainty;
  };
  const auto now = [] {
    Moment best{.uncertainty = UINT64_MAX};
    for (int attempt = 0; attempt < 8; ++attempt) {  // One may be interrupted.
      const std::uint64_t before = __builtin_ia32_rdtsc();
      const std::uint64_t ns = host_time_ns();
      const std::uint64_t uncertainty = __builtin_ia32_rdtsc() - before;
      if (uncertainty < best.uncertainty) best = {ns, before + uncertainty / 2, uncertainty};
    }
    return best;
  };
  static const double tick_ns = [&] {
    const Moment first = now();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    const Moment second = now();
    return static_cast<double>(second.ns - first.ns) /
           static_cast<double>(second.ticks - first.ticks);
  }();
  return tick_ns;
}
#else
std::optional<double> cpu_tick_ns() { return std::nullopt; }
#endif

std::optional<ThreadMarks> choose(const DeviceInfo& device) {
  if (device.type == DeviceType::gpu && device.intel) {
    const auto& sizes = device.sub_group_sizes;
    return ThreadMarks{.variant = MarkVariant::intel_gpu,
                       .unit_name = "EU",
                       .id_names = {"slice", "dual_subslice", "subslice", "eu"},
                       .slot_name = "eu_thread",
                       .min_lanes = sizes.empty() ? 8 : std::ranges::min(sizes)};
  }
  // Other drivers for these GPUs take no PTX.
  if (device.vendor_id == nvidia_vendor_id && device.platform.starts_with("NVIDIA")) {
    return ThreadMarks{.variant = MarkVariant::nvidia_gpu,
                       .unit_name = "SM",
                       .id_names = {"sm"},
                       .slot_name = "warp",
                       .min_lanes = 32,
                       .shared_clock = true,
                       .tick_ns = 1};
  }

  if (device.type != DeviceType::cpu) return std::nullopt;

  ThreadMarks cpu{.unit_name = "core", .id_names = {"core"}, .shared_clock = true};
  if (device.platform == pocl_platform && cpu_tick_ns()) {
    cpu.variant = MarkVariant::pocl_x86;
    cpu.tick_ns = cpu_tick_ns();
    return cpu;
  }
  if (device.platform.starts_with("Intel") && device.has_extension("cl_khr_kernel_clock")) {
    cpu.variant = MarkVariant::intel_cpu;
    cpu.options = " -cl-std=CL3.0";
    cpu.tick_ns = 1;  // The extension names no unit. A test holds this one to the event's time.
    return cpu;
  }
  return std::nullopt;
}

}  // namespace

Result<ThreadMarks> thread_marks_for(const DeviceInfo& device) {
  return guarded([&]() -> Result<ThreadMarks> {
    auto marks = choose(device);
    if (!marks) {
      return make_error(
          ErrorKind::unsupported,
          "hardware threads cannot be timed on '{}' of '{}': that takes an Intel or NVIDIA GPU on "
          "its "
          "maker's driver, or an x86-64 CPU on PoCL or on Intel's runtime with cl_khr_kernel_clock",
          device.name, device.platform);
    }
    marks->options.insert(0, fmt::format("-DOCLZE_THREADS={}", static_cast<int>(marks->variant)));
    if (device.eu_count) marks->units = device.eu_count->count;
    return *std::move(marks);
  });
}

std::string_view thread_marks_source() noexcept {
  return {reinterpret_cast<const char*>(header_text), sizeof header_text};
}

std::size_t thread_capacity(const ThreadMarks& marks, const LaunchShape& shape) noexcept {
  // Every factor is cut to the limit, so that no product overflows.
  const auto times = [](std::size_t a, std::size_t b) {
    return std::min(std::min(a, max_timed_threads) * std::min(b, max_timed_threads),
                    max_timed_threads);
  };
  std::size_t groups = 1;
  std::size_t items = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    // A driver that chooses may choose groups of one item.
    const std::size_t local = shape.local ? std::max<std::size_t>((*shape.local)[axis], 1) : 1;
    groups = times(groups, divide_up(shape.global[axis], local));
    items = times(items, local);
  }
  return marks.min_lanes > 0U ? times(groups, divide_up(items, marks.min_lanes.value_or(1)))
                              : groups;
}

}  // namespace oclze
