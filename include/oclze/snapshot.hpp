#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <oclze/components.hpp>
#include <oclze/device_info.hpp>
#include <oclze/reading.hpp>

namespace oclze {

struct Board {
  Reading<std::string> number;
  Reading<std::string> brand;
  Reading<std::string> model;
  Reading<std::string> vendor;
  Reading<std::string> serial_number;
  /// That of the operating system's driver. `DeviceInfo` has Level Zero's.
  Reading<std::string> kernel_driver_version;
};

struct PciSpeed {
  Reading<std::uint32_t> generation;
  Reading<std::uint32_t> lanes;
  Reading<std::uint64_t> bytes_per_second;
};

struct PciLink {
  Reading<PciAddress> address;
  PciSpeed max;
  PciSpeed current;
};

/// A process that has the device open.
struct DeviceProcess {
  std::uint32_t pid = 0;
  /// The first word of its command line, which may hold any bytes.
  Reading<std::string> executable;
  std::uint64_t device_bytes = 0;
  std::uint64_t shared_bytes = 0;
  /// Of "other", "compute", "3d", "media", "dma" and "render".
  std::vector<std::string> engines;
};

struct SubDeviceSnapshot {
  DeviceInfo info;
  Components components;
};

/// A device at one moment.
struct Snapshot {
  /// When it was taken, on the clock of `host_time_ns`.
  std::uint64_t time_ns = 0;
  DeviceInfo info;
  Board board;
  PciLink pci;
  /// Those that are on none of `sub_devices`, or whose place the driver did not give.
  Components components;
  std::vector<SubDeviceSnapshot> sub_devices;
  /// If the device is itself one tile of a card: those that are on no tile.
  std::optional<Components> card;
  /// By process id. Drivers give them for the whole card, and may leave out other users'.
  Reading<std::vector<DeviceProcess>> processes;
  /// Why Sysman is unavailable, or the call behind each reading that `failed`.
  std::vector<std::string> notes;
};

}  // namespace oclze
