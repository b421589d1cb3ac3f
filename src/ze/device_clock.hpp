#pragma once

#include <optional>
#include <string>

#include <oclze/profile_record.hpp>

#include "profile/ticks.hpp"
#include "ze/loader.hpp"

namespace oclze::ze {

/// Turns a device's timestamps into times on the host's clock. It never changes once made.
class DeviceClock {
 public:
  /// One for each device, for the life of the process, as Level Zero's devices are.
  static Result<const DeviceClock*> of(const Dispatch& ze, ze_device_handle_t device);

  const std::string& device_name() const { return name_; }
  /// Nothing executes there, so no event ever signals.
  bool simulated() const { return simulated_; }

  /// Says whether a barrier that signals an event with the host's scope flushes the L3 cache.
  bool flushes_for_host() const { return flushes_for_host_; }

  /// Reads both clocks. Fails if the device has no usable times.
  Result<TickSample> sample() const;

  /// Whether a command is over. An error means that it never will be.
  Result<bool> has_signalled(ze_event_handle_t event) const;
  /// Intel's driver prints a kernel's printf output in a wait for the event that it has signalled.
  void print_output_of(ze_event_handle_t event) const {
    if (!simulated_) ze_.zeEventHostSynchronize(event, 0);
  }

  Result<ze_kernel_timestamp_result_t> ticks_of(ze_event_handle_t event) const;

  /// How many parts of a command the event has timestamps for; 0 if the driver does not say.
  std::uint32_t packets_of(ze_event_handle_t event) const;
  bool has_tiles() const { return tiles_ > 1; }

  // These require that `sample` has succeeded.
  // They take the global timestamps: the context's stop while other processes run, and so leave the
  // host's clock.

  std::uint64_t duration_ns(const ze_kernel_timestamp_data_t& ticks) const;

  /// For work that was submitted just after `submitted` was taken.
  TileTime place_after(const TickSample& submitted, const ze_kernel_timestamp_data_t& ticks) const;
  /// For work that was over when `finished` was taken.
  TileTime place_before(const TickSample& finished, const ze_kernel_timestamp_data_t& ticks) const;

  /// Empty unless the driver gives exactly one pair of timestamps a tile.
  std::vector<TileTime> tile_times(ze_event_handle_t event, const TickSample& submitted) const;

 private:
  DeviceClock(const Dispatch& ze, ze_device_handle_t device, const DeviceInfo& info,
              std::size_t tiles);

  const Dispatch& ze_;
  ze_device_handle_t device_;
  std::string name_;
  bool simulated_;
  bool flushes_for_host_;
  std::optional<TimerInfo> timer_;
  std::size_t tiles_;
};

}  // namespace oclze::ze
