#include <set>
#include <thread>

#include <oclze/ze.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "monitor/watch.hpp"
#include "self_check/checks.hpp"

namespace oclze::self_check {
namespace {

/// Sorts a snapshot's readings into those that a GPU can have, and the others.
class Readings {
 public:
  void add(const Components& parts) {
    for (const FrequencyDomain& each : listed("frequency", parts.frequency_domains))
      add("frequency", each.actual_mhz, 30'000.0);
    for (const PowerDomain& each : listed("power", parts.power_domains))
      add("power", each.watts, 5'000.0);
    for (const EngineGroup& each : listed("engine use", parts.engine_groups))
      add("engine use", each.use, 1.0);
    for (const TemperatureSensor& each : listed("temperature", parts.temperature_sensors))
      add("temperature", each.celsius, 150.0);
    for (const MemoryModule& each : listed("memory", parts.memory_modules))
      add("memory", each.free_bytes, each.size_bytes.value_or(UINT64_MAX));
  }

  Outcome outcome(const std::vector<std::string>& notes) const {
    const std::string causes = notes.empty() ? "" : ": " + join(notes, "; ");
    if (!wrong_.empty())
      return {Verdict::failed, join({wrong_.begin(), wrong_.end()}, ", ") + causes};
    if (right_.empty()) return {Verdict::not_checked, "there are no readings" + causes};
    return {Verdict::passed, "plausible readings of " + join({right_.begin(), right_.end()}, ", ")};
  }

 private:
  template <class T>
  bool is_there(const char* what, const Reading<T>& reading) {
    if (!reading &&
        (reading.absence() == Absence::failed || reading.absence() == Absence::device_lost))
      wrong_.insert(fmt::format("{} cannot be read", what));
    return static_cast<bool>(reading);
  }

  template <class T>
  std::vector<T> listed(const char* what, const Reading<std::vector<T>>& parts) {
    return is_there(what, parts) ? *parts : std::vector<T>();
  }

  template <class T>
  void add(const char* what, const Reading<T>& reading, T most) {
    if (!is_there(what, reading)) return;
    if (*reading >= T{} && *reading <= most)
      right_.insert(what);
    else
      wrong_.insert(fmt::format("{} is {}", what, *reading));
  }

  std::set<std::string> right_;
  std::set<std::string> wrong_;
};

}  // namespace

Result<Outcome> check_sysman(const Device& device) {
  if (device.api != Api::level_zero) return Outcome{Verdict::not_checked, "OpenCL has no Sysman"};
  monitor::choose_sysman_route();
  // The older route lists whole cards, where the default may list their tiles.
  const auto found = OCLZE_TRY(ze::find_devices(DeviceType::any, VendorFilter::any));
  if (device.position >= found.devices.size())
    return Outcome{Verdict::not_checked, "Sysman shows this tile as a part of an earlier device"};
  ze_device_handle_t handle = found.devices[device.position];
  auto monitor = OCLZE_TRY(ze::create_monitor(handle));
  // Rates need two samples.
  OCLZE_TRY(monitor.sample());
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  const Snapshot snapshot = OCLZE_TRY(monitor.sample());
  Readings readings;
  readings.add(snapshot.components);
  if (snapshot.card) readings.add(*snapshot.card);
  for (const SubDeviceSnapshot& tile : snapshot.sub_devices) readings.add(tile.components);
  return readings.outcome(snapshot.notes);
}

}  // namespace oclze::self_check
