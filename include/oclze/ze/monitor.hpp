#pragma once

#include <memory>

#include <oclze/result.hpp>
#include <oclze/snapshot.hpp>
#include <oclze/ze/handle.hpp>

namespace oclze::ze {

enum class Detail {
  all,
  /// For frequent samples: frequency, power draw, memory, engines and temperature. It leaves out
  /// limits, traffic, ports, fans, and the processes, for which Intel's driver searches all of
  /// /proc.
  load,
};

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
  Result<Snapshot> sample(Detail detail = Detail::all);

 private:
  struct State;
  explicit Monitor(std::unique_ptr<State> state) noexcept;
  friend Result<Monitor> create_monitor(ze_device_handle_t device);

  std::unique_ptr<State> state_;
};

/// Takes a device or a sub-device. The board, the firmware and `DeviceInfo` are read here, once.
///
/// It starts Sysman with `zesInit`, unless the host has chosen the older way by setting
/// ZES_ENABLE_SYSMAN=1. No Sysman is no error: snapshots then have `info`, and a note.
OCLZE_API Result<Monitor> create_monitor(ze_device_handle_t device);

}  // namespace oclze::ze
