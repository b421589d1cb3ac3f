#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <oclze/architecture.hpp>
#include <oclze/discovery.hpp>
#include <oclze/eu_count.hpp>
#include <oclze/export.hpp>
#include <oclze/memory_kind.hpp>

namespace oclze {

struct Uuid {
  std::array<std::uint8_t, 16> bytes{};
};

struct PciAddress {
  std::uint32_t domain = 0;
  std::uint32_t bus = 0;
  std::uint32_t device = 0;
  std::uint32_t function = 0;
};

/// One of a device's memories, such as its HBM.
struct MemoryInfo {
  std::string name;
  std::uint64_t bytes = 0;
  std::optional<std::uint32_t> max_clock_mhz;
  std::optional<std::uint32_t> bus_width_bits;
};

/// The counter behind a device's timestamps.
struct TimerInfo {
  std::uint64_t frequency_hz = 0;
  /// It wraps after this many bits, which may be fewer in a kernel's timestamps.
  std::uint32_t valid_bits = 0;
  std::uint32_t kernel_valid_bits = 0;
};

/// The atomic operations on global memory that kernels can use, beside those on 32-bit integers.
struct AtomicSupport {
  bool int64 = false;
  bool fp16_add = false;
  bool fp32_add = false;
  bool fp64_add = false;
  bool fp16_min_max = false;
  bool fp32_min_max = false;
  bool fp64_min_max = false;
};

/// The kinds of unified shared memory that a device can use.
struct UsmSupport {
  bool device = false;
  bool host = false;
  bool shared = false;
  /// Kernels can use any address of the host's, such as one from malloc.
  bool system = false;

  bool has(MemoryKind kind) const noexcept {
    return kind == MemoryKind::device   ? device
           : kind == MemoryKind::host   ? host
           : kind == MemoryKind::shared ? shared
                                        : system;
  }
};

/// What a driver says about a device. A fact that it does not give is an empty optional or list.
struct DeviceInfo {
  Api api{};
  DeviceType type{};
  std::string name;
  std::string platform;
  std::optional<std::string> vendor;
  std::uint32_t vendor_id = 0;
  /// Whether it passes `VendorFilter::intel`.
  bool intel = false;
  /// Intel's driver is running without hardware: it compiles, but nothing executes.
  bool simulated = false;

  /// The PCI device id of an Intel GPU.
  std::optional<std::uint32_t> device_id;
  std::optional<Uuid> uuid;
  std::optional<PciAddress> pci_address;
  std::optional<std::string> driver_version;
  /// The version of the API that the device supports, such as "3.0".
  std::optional<std::string> api_version;
  /// The newest SPIR-V that it takes, such as "1.2".
  std::optional<std::string> spirv_version;

  std::optional<Architecture> architecture;
  std::optional<IpVersion> ip_version;
  std::optional<EuCount> eu_count;
  std::optional<std::uint32_t> threads_per_eu;
  std::optional<std::uint32_t> max_clock_mhz;
  std::vector<std::uint32_t> sub_group_sizes;
  std::optional<std::uint64_t> max_group_size;
  /// Along each axis: the most work-items in a group, and the most groups in a launch.
  std::vector<std::uint64_t> max_group_shape;
  std::vector<std::uint64_t> max_group_counts;

  std::optional<std::uint64_t> global_memory_bytes;
  std::optional<std::uint64_t> max_allocation_bytes;
  std::optional<std::uint64_t> local_memory_bytes;
  std::vector<MemoryInfo> memories;

  std::optional<double> timer_resolution_ns;
  std::optional<TimerInfo> timer;

  /// Of "fp16", "fp64", "int64_atomics" and "dp4a". Level Zero only.
  std::optional<std::vector<std::string>> module_flags;
  /// Of "denorm", "inf_nan", "round_to_nearest", "round_to_zero", "round_to_inf", "fma",
  /// "rounded_divide_sqrt" and "soft_float". An empty list means that the type is not supported.
  std::optional<std::vector<std::string>> fp16_flags;
  std::optional<std::vector<std::string>> fp32_flags;
  std::optional<std::vector<std::string>> fp64_flags;

  std::vector<std::string> extensions;

  /// The most bytes that a kernel's arguments, and its printf output, may take.
  std::optional<std::uint64_t> max_arguments_bytes;
  std::optional<std::uint64_t> printf_buffer_bytes;
  /// These four are Level Zero's only.
  std::optional<std::uint32_t> eu_simd_width;
  std::optional<std::uint32_t> max_hardware_contexts;
  std::optional<std::uint32_t> max_queue_priority;
  /// Devices that agree in it run the same native binaries.
  std::optional<Uuid> native_kernel_uuid;

  /// Whether an Intel GPU has matrix engines (XMX), which run DPAS instructions.
  std::optional<bool> systolic;
  /// Whether an Intel GPU can give a thread 256 registers, and how many threads an EU then runs.
  std::optional<bool> large_registers;
  std::optional<std::uint32_t> threads_per_eu_with_large_registers;
  /// These two describe a core of an Intel GPU: the subslice or Xe-core that a work-group runs on.
  std::optional<std::uint32_t> eus_per_core;
  std::optional<std::uint64_t> local_memory_per_core_bytes;
  /// The cache in front of global memory. It is the last level on Intel's devices.
  std::optional<std::uint64_t> cache_bytes;
  std::optional<std::uint32_t> cache_line_bytes;
  /// Whether kernels have Intel's conversions to and from bfloat16.
  std::optional<bool> bfloat16;
  std::optional<AtomicSupport> atomics;
  std::optional<UsmSupport> usm;
  /// Whether a GPU shares the host's memory.
  std::optional<bool> integrated;

  bool has_extension(std::string_view extension) const {
    return std::find(extensions.begin(), extensions.end(), extension) != extensions.end();
  }
};

/// Finds a device of one API among those of the other, by UUID or else by PCI address. Empty if
/// none matches, or more than one does.
OCLZE_API std::optional<std::size_t> find_same_device(
    const DeviceInfo& device, const std::vector<DeviceInfo>& candidates) noexcept;

/// In the usual 8-4-4-4-12 form.
OCLZE_API std::string to_string(const Uuid& uuid);
/// As lspci prints it: "0000:03:00.0".
OCLZE_API std::string to_string(const PciAddress& address);

}  // namespace oclze
