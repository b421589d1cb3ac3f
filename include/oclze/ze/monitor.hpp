#pragma once

#include <memory>

#include <oclze/result.hpp>
#include <oclze/snapshot.hpp>
#include <oclze/ze/handle.hpp>

namespace oclze::ze {

/// Listing the processes makes Intel's driver search all of /proc, so frequent samples may skip it.
enum class Processes { include, skip };

/// Reads one device through Sysman, and never changes a setting. For one thread at a time; separate
/// monitors are independent.
class OCLZE_API Monitor {
 public:
  Monitor(Monitor&& other) noexcept;
  Monitor& operator=(Monitor&& other) noexcept;
  ~Monitor();

  /// Blocks while the driver reads its sensors, but does not wait for the device's work. What the
  /// driver refuses costs only the readings behind that call, so it fails only without memory.
  ///
  /// Rates need two samples, which Intel advises to take at least 100 ms apart.
  Result<Snapshot> sample(Processes processes = Processes::include);

 private:
  struct State;
  explicit Monitor(std::unique_ptr<State> state) noexcept;
  friend Result<Monitor> create_monitor(ze_device_handle_t device);

  std::unique_ptr<State> state_;
};

/// Takes a device or a sub-device. A tile's snapshots have its own components, and those of its
/// whole card. The board, the firmware and `DeviceInfo` are read here, once.
///
/// It starts Sysman with `zesInit`, unless the host has chosen the older way by setting
/// ZES_ENABLE_SYSMAN=1. No Sysman is no error: snapshots then have `info`, and a note.
OCLZE_API Result<Monitor> create_monitor(ze_device_handle_t device);

}  // namespace oclze::ze
