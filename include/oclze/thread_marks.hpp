#pragma once

// The host's side of oclze/thread_marks.h, which a kernel includes.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/device_info.hpp>
#include <oclze/launch_shape.hpp>
#include <oclze/result.hpp>

namespace oclze {

/// Each is the value of OCLZE_THREADS that selects it.
enum class MarkVariant { intel_gpu = 1, nvidia_gpu = 2, intel_cpu = 3, pocl_x86 = 4 };

/// How the marks work on one device.
struct ThreadMarks {
  MarkVariant variant{};
  /// The build options that switch them on.
  std::string options;
  /// What runs threads: "EU", "SM" or "core". And how many the device has.
  std::string unit_name;
  std::optional<std::uint32_t> units;
  /// What a unit's hardware ids are, such as "slice" and "eu".
  std::vector<std::string> id_names;
  /// What the hardware calls a thread's place in a unit. Empty on a CPU, which has only one.
  std::string slot_name;
  /// The fewest work-items that a hardware thread runs. Empty on a CPU, where it runs a whole
  /// group.
  std::optional<std::uint32_t> min_lanes;
  /// Whether all units read one clock.
  bool shared_clock = false;
  std::optional<double> tick_ns;
};

/// Gives `ErrorKind::unsupported` for a device that has no variant. The first call for PoCL takes
/// 5 ms, to measure its clock.
OCLZE_API Result<ThreadMarks> thread_marks_for(const DeviceInfo& device);

/// The text of oclze/thread_marks.h, to put in front of a source in place of an #include.
OCLZE_API std::string_view thread_marks_source() noexcept;

/// A buffer takes 32 bytes a thread.
inline constexpr std::size_t max_timed_threads = std::size_t{1} << 22;

/// The most hardware threads that a launch can have, or `max_timed_threads` if that is fewer.
OCLZE_API std::size_t thread_capacity(const ThreadMarks& marks, const LaunchShape& shape) noexcept;

/// What a buffer must hold before each launch. `create_thread_buffer` of either API does this too.
OCLZE_API Result<Bytes> empty_thread_buffer(std::size_t capacity);

}  // namespace oclze
