#include <unistd.h>

#include <filesystem>

#include <nlohmann/json.hpp>

#include <oclze/ze.hpp>

#include "base/settings.hpp"
#include "monitor/gauges.hpp"
#include "monitor/snapshot_json.hpp"
#include "standin/ze/script.hpp"
#include "support/process.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

using nlohmann::json;
using standin::ze::observed;
using standin::ze::script;

template <class T>
std::optional<Absence> absence_of(const Reading<T>& reading) {
  return reading ? std::nullopt : std::optional(reading.absence());
}

template <class T>
T value_of(const Reading<T>& reading) {
  if (!reading) throw std::runtime_error(std::string(to_string(reading.absence())));
  return *reading;
}

class Sysman : public testing::Test {
 protected:
  Sysman() {
    sandbox.set("ZE_ENABLE_ALT_DRIVERS", ZE_STANDIN_PATH);
    sandbox.set("ZE_ENABLE_VALIDATION_LAYER", "1");
    sandbox.set("ZE_ENABLE_PARAMETER_VALIDATION", "1");
    const bool host_sets_it =
        read_environment("ZE_STANDIN_SYSMAN") != "init" || read_environment("HOST_ENABLES_SYSMAN");
    sandbox.set("ZES_ENABLE_SYSMAN", host_sets_it ? "1" : "0");
    must(ze::create_monitor(device(0)));  // The loader starts up, with calls of its own.
    standin::ze::reset();
  }
  ~Sysman() override { EXPECT_THAT(observed().violations, IsEmpty()); }

  static ze_device_handle_t device(std::size_t index) {
    return must(ze::find_devices()).devices.at(index);
  }

  /// The second, which has rates.
  static Snapshot snapshot_of(ze_device_handle_t device) {
    auto monitor = must(ze::create_monitor(device));
    must(monitor.sample());
    return must(monitor.sample());
  }

  Sandbox sandbox;
};

TEST_F(Sysman, ReadsEachComponent) {
  const Snapshot plain = snapshot_of(device(0));
  EXPECT_THAT(plain.notes, IsEmpty());
  EXPECT_EQ(value_of(plain.board.serial_number), "S-123");
  EXPECT_EQ(to_string(value_of(plain.pci.address)), "0000:03:00.0");
  EXPECT_EQ(value_of(plain.pci.max.lanes), 16);
  EXPECT_EQ(value_of(plain.pci.current.lanes), 8);

  const Components& parts = plain.components;
  const FrequencyDomain clock = value_of(parts.frequency_domains).at(1);
  EXPECT_EQ(value_of(clock.kind), "gpu");
  EXPECT_THAT(
      (std::array{*clock.min_mhz, *clock.max_mhz, *clock.min_allowed_mhz, *clock.actual_mhz,
                  *clock.requested_mhz, *clock.efficient_mhz, *clock.tdp_mhz, *clock.volts}),
      ElementsAre(300, 1600, 400, 1200, 1500, 600, 1550, 0.9));
  EXPECT_EQ(value_of(value_of(parts.power_domains).at(1).default_limit_watts), 225.5);
  EXPECT_EQ(value_of(value_of(parts.firmware).at(0).version), "F-2.7");
  EXPECT_EQ(value_of(value_of(parts.memory_modules).at(0).free_bytes), 6ULL << 30);
  EXPECT_EQ(value_of(value_of(parts.fans).at(0).rpm), 1500);
  EXPECT_EQ(value_of(value_of(parts.temperature_sensors).at(0).celsius), 48);
  EXPECT_THAT(value_of(parts.fabric_ports), IsEmpty());

  std::vector<std::string> kinds;
  for (const EngineGroup& group : value_of(parts.engine_groups))
    kinds.push_back(value_of(group.kind));
  EXPECT_THAT(kinds, ElementsAre("all", "compute_single", "compute_single", "99"));

  const DeviceProcess process = value_of(plain.processes).at(0);
  EXPECT_EQ(process.pid, getpid());
  EXPECT_EQ(value_of(process.executable), std::filesystem::read_symlink("/proc/self/exe"));
  EXPECT_THAT(process.engines, ElementsAre("compute", "dma"));
}

TEST_F(Sysman, RatesAreExactAndUseTheCountersOwnClock) {
  auto monitor = must(ze::create_monitor(device(1)));
  EXPECT_EQ(absence_of(must(monitor.sample()).components.power_domains->at(0).watts),
            Absence::no_interval);
  for (const auto& [step_us, load] :
       {std::pair(250'000LL, 1.0), {1000, 0.5}, {7'200'000'000, 0.25}, {400, 0}}) {
    script().sysman = {.step_us = step_us, .load = load};
    const Snapshot tiled = must(monitor.sample());
    const Components& tile = tiled.sub_devices.at(1).components;
    EXPECT_EQ(value_of(tiled.components.power_domains->at(0).watts), 190 * load);
    EXPECT_EQ(value_of(tile.power_domains->at(0).watts), 60 * load);
    EXPECT_EQ(value_of(tile.engine_groups->at(0).use), 0.25 * load);
    EXPECT_EQ(value_of(tile.memory_modules->at(0).read_bytes_per_second), 4e9 * load);
    EXPECT_EQ(value_of(tile.memory_modules->at(0).written_bytes_per_second), 1e9 * load);
    EXPECT_EQ(value_of(tile.fabric_ports->at(0).received_bytes_per_second), 30e6 * load);
    EXPECT_EQ(value_of(tile.fabric_ports->at(0).sent_bytes_per_second), 20e6 * load);
  }
}

TEST_F(Sysman, AZeroOrBackwardStepGivesNoRateOnce) {
  using Script = standin::ze::Sysman;
  auto monitor = must(ze::create_monitor(device(0)));
  const auto watts = [&] { return must(monitor.sample()).components.power_domains->at(1).watts; };
  watts();
  for (const Script& fault : {Script{.step_us = 0}, Script{.step_us = -1000}, Script{.load = -1}}) {
    script().sysman = fault;
    EXPECT_EQ(absence_of(watts()), Absence::no_interval);
    script().sysman = {};
    EXPECT_EQ(value_of(watts()), 120);
  }
}

TEST_F(Sysman, WhatTheDriverDoesNotKnowIsUnknown) {
  script().sysman.knows_frequency = false;
  const Snapshot tiled = snapshot_of(device(1));
  const Components& tile = tiled.sub_devices.at(0).components;
  for (const auto absence :
       {absence_of(tiled.board.serial_number), absence_of(tiled.pci.max.generation),
        absence_of(tile.frequency_domains->at(0).actual_mhz),
        absence_of(tile.frequency_domains->at(0).max_allowed_mhz),
        absence_of(tile.power_domains->at(0).default_limit_watts),
        absence_of(tile.memory_modules->at(0).physical_bytes),
        absence_of(tile.fabric_ports->at(0).send_link_bits_per_second)}) {
    EXPECT_EQ(absence, Absence::unknown);
  }
}

TEST_F(Sysman, PowerLimitsComeFromEitherCall) {
  const auto domain = [] { return snapshot_of(device(0)).components.power_domains->at(1); };
  EXPECT_EQ(value_of(domain().sustained_limit_watts), 200);
  EXPECT_EQ(absence_of(domain().peak_limit_watts), Absence::unsupported) << "it is a current";
  script().sysman.refusals["zesPowerGetLimitsExt"] = ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  EXPECT_EQ(value_of(domain().sustained_limit_watts), 200);
  EXPECT_EQ(absence_of(domain().burst_limit_watts), Absence::unsupported) << "it is switched off";
  EXPECT_EQ(value_of(domain().peak_limit_watts), 400);
}

TEST_F(Sysman, ADriverThatRefusesThePowerExtensionStillGivesPower) {
  script().sysman.has_power_extension = false;
  const Snapshot plain = snapshot_of(device(0));
  EXPECT_EQ(absence_of(plain.components.power_domains->at(0).kind), Absence::unknown);
  EXPECT_EQ(value_of(monitor::gauges_of(plain).watts.value), 120);
}

TEST_F(Sysman, MemoryThatLooksAllFreeToAPlainUserNeedsPermission) {
  script().sysman.hides_memory_use = true;
  const Outcome outcome = run_forked([] {
    give_up_root();
    return static_cast<int>(
        snapshot_of(device(0)).components.memory_modules->at(0).free_bytes.absence());
  });
  EXPECT_EQ(outcome.status, static_cast<int>(Absence::needs_permission)) << outcome.err;
}

TEST_F(Sysman, AnIntegratedGpuUsesWhatTheHostDoesNotHaveAvailable) {
  script().sysman.integrated = true;
  const Snapshot plain = snapshot_of(device(0));
  EXPECT_EQ(absence_of(plain.components.memory_modules->at(0).type), Absence::unknown);
  EXPECT_EQ(value_of(monitor::gauges_of(plain).memory_bytes.value), 3.0 * (1 << 30));
}

TEST_F(Sysman, ALoadSampleAsksOnlyForWhatChanges) {
  auto monitor = must(ze::create_monitor(device(0)));
  must(monitor.sample(ze::Detail::load));
  const std::size_t before = observed().calls;
  const Snapshot plain = must(monitor.sample(ze::Detail::load));
  EXPECT_EQ(observed().calls - before, 2 * 5 + 11) << "two for each list, and one a component";
  EXPECT_EQ(value_of(monitor::gauges_of(plain).use.value), 0.75);
  EXPECT_EQ(absence_of(plain.components.fans), Absence::not_asked);
}

TEST_F(Sysman, EachRefusalHasItsOwnReason) {
  auto monitor = must(ze::create_monitor(device(1)));
  EXPECT_THAT(value_of(must(monitor.sample()).processes), IsEmpty());
  EXPECT_EQ(absence_of(must(monitor.sample(ze::Detail::load)).processes), Absence::not_asked);
  for (const auto& [status, reason] :
       {std::pair(ZE_RESULT_ERROR_UNSUPPORTED_FEATURE, Absence::unsupported),
        {ZE_RESULT_ERROR_INSUFFICIENT_PERMISSIONS, Absence::needs_permission},
        {ZE_RESULT_ERROR_DEVICE_LOST, Absence::device_lost},
        {ZE_RESULT_ERROR_UNKNOWN, Absence::failed}}) {
    script().sysman.refusals["*"] = status;
    const Snapshot snapshot = must(monitor.sample());
    EXPECT_EQ(absence_of(snapshot.processes), reason);
    EXPECT_EQ(absence_of(snapshot.sub_devices.at(1).components.fans), reason);
    EXPECT_EQ(snapshot.notes.empty(), reason != Absence::failed);
    EXPECT_EQ(value_of(snapshot.board.brand), "Stand-in");
  }
}

TEST_F(Sysman, ProcessesMayComeAndGoBetweenCalls) {
  auto monitor = must(ze::create_monitor(device(0)));
  script().sysman = {.other_processes = 100, .new_processes_a_call = 200};
  const auto many = value_of(must(monitor.sample()).processes);
  EXPECT_THAT(many, SizeIs(501));
  EXPECT_EQ(absence_of(many.back().executable), Absence::unknown);
  script().sysman = {.keeps_process_count = true};
  EXPECT_THAT(value_of(must(monitor.sample()).processes), SizeIs(1));
}

void expect_second_tile(const Snapshot& tile) {
  EXPECT_THAT(tile.sub_devices, IsEmpty());
  ASSERT_THAT(value_of(tile.components.frequency_domains), SizeIs(1));
  EXPECT_EQ(value_of(tile.components.frequency_domains->at(0).actual_mhz), 1000);
  EXPECT_THAT(value_of(tile.components.power_domains), SizeIs(1));
  EXPECT_EQ(value_of(monitor::gauges_of(tile).watts.value), 60);
  EXPECT_EQ(value_of(value_of(tile.card.value_or(Components()).power_domains).at(0).watts), 190);
}

TEST_F(Sysman, ASubDeviceHasItsOwnComponentsAndItsCards) {
  expect_second_tile(snapshot_of(must(ze::sub_devices(device(1))).at(1)));
}

TEST_F(Sysman, OnZesInit_SoHasATileOfAFlatHierarchy) {
  script().flat = true;
  expect_second_tile(snapshot_of(device(2)));
}

TEST_F(Sysman, OnZesInit_ADriverWithoutTheLookupIsSearchedByUuid) {
  script().sysman.refusals["zesDriverGetDeviceByUuidExp"] = ZE_RESULT_ERROR_UNSUPPORTED_FEATURE;
  EXPECT_EQ(value_of(snapshot_of(device(0)).board.model), "Model plain");
  EXPECT_EQ(value_of(snapshot_of(device(1)).board.model), "Model tiled");
}

TEST_F(Sysman, ADeviceThatItDoesNotKnowKeepsItsCoreFacts) {
  standin::ze::add_device({});
  const Snapshot added = snapshot_of(device(2));
  EXPECT_EQ(added.info.name, "added");
  EXPECT_EQ(absence_of(added.components.power_domains), Absence::unsupported);
  EXPECT_THAT(added.notes, ElementsAre(HasSubstr("Sysman is unavailable")));
  EXPECT_THAT(must_fail(ze::create_monitor(nullptr)).message, HasSubstr("null"));
}

/// Each known value as "list.key=value", wherever its component is placed.
void collect(const json& value, const std::string& path, std::multiset<std::string>& values) {
  if (value.is_object()) {
    for (const auto& member : value.items()) {
      if (member.key() == "missing" || member.key() == "notes") continue;
      collect(member.value(), member.key() == "sub_devices" ? "" : path + '.' + member.key(),
              values);
    }
  } else if (value.is_array()) {
    for (const json& item : value) collect(item, path, values);
  } else if (!value.is_null() && path.rfind('.') > 0) {  // Not the gauges, which are derived.
    values.insert(path + '=' + value.dump());
  }
}

std::multiset<std::string> values_in(const Snapshot& snapshot) {
  std::multiset<std::string> values;
  collect(json::parse(monitor::samples_json({{.snapshot = snapshot}}, {}))["devices"][0], "",
          values);
  return values;
}

/// Of a new monitor's first two samples: properties are read in one, and rates come in the other.
std::multiset<std::string> values_of(ze_device_handle_t gpu) {
  auto monitor = ze::create_monitor(gpu);
  if (!monitor) return {};
  auto values = values_in(must(monitor->sample()));
  values.merge(values_in(must(monitor->sample())));
  return values;
}

TEST_F(Sysman, FailingEachCallInTurnCostsOnlyItsOwnFields) {
  const std::map<std::string, std::string> fields_of{
      {"zesDeviceGetProperties", "board.*"},
      {"zesDevicePciGetProperties", "pci.max.*"},
      {"zesDevicePciGetState", "pci.current.*"},
      {"zesDeviceProcessesGetState", "processes.*"},
      {"zesDeviceEnumFrequencyDomains", "frequency_domains.*"},
      {"zesDeviceEnumPowerDomains", "power_domains.*"},
      {"zesDeviceEnumFirmwares", "firmware.*"},
      {"zesDeviceEnumMemoryModules", "memory_modules.*"},
      {"zesDeviceEnumEngineGroups", "engine_groups.*"},
      {"zesDeviceEnumFabricPorts", "fabric_ports.*"},
      {"zesDeviceEnumFans", "fans.*"},
      {"zesDeviceEnumTemperatureSensors", "temperature_sensors.*"},
      {"zesFrequencyGetProperties", "frequency_domains.(kind|controllable|min_mhz|max_mhz)"},
      {"zesFrequencyGetRange", "frequency_domains.min_allowed_mhz"},
      {"zesFrequencyGetState",
       "frequency_domains.((actual|requested|efficient|tdp)_mhz|volts|throttle.*)"},
      {"zesPowerGetProperties",
       "power_domains.(kind|controllable|has_.*|(default|max)_limit_watts)"},
      {"zesPowerGetEnergyCounter", "power_domains.watts"},
      {"zesPowerGetLimitsExt", "power_domains.sustained_limit_watts"},
      {"zesFirmwareGetProperties", "firmware.*"},
      {"zesMemoryGetProperties", "memory_modules.(type|location|bus_width_bits|physical_bytes)"},
      {"zesMemoryGetState", "memory_modules.(size_bytes|free_bytes|health)"},
      {"zesMemoryGetBandwidth", "memory_modules..*_per_second"},
      {"zesEngineGetProperties", "engine_groups.kind"},
      {"zesEngineGetActivity", "engine_groups.use"},
      {"zesFabricPortGetProperties", "fabric_ports.(model|.*_id|number)"},
      {"zesFabricPortGetState", "fabric_ports.(status|.*_bits_per_second)"},
      {"zesFabricPortGetThroughput", "fabric_ports..*_bytes_per_second"},
      {"zesFanGetProperties", "fans.(controllable|max_rpm)"},
      {"zesFanGetState", "fans.(rpm|percent)"},
      {"zesTemperatureGetProperties", "temperature_sensors.(kind|max_celsius)"},
      {"zesTemperatureGetState", "temperature_sensors.celsius"}};
  std::set<std::string> cost_something;
  for (ze_device_handle_t gpu : {device(0), device(1)}) {
    standin::ze::reset();
    const auto whole = values_of(gpu);
    const std::size_t calls = observed().calls;
    for (std::size_t turn = 1; turn <= calls; ++turn) {
      standin::ze::reset();
      script().failing_call = turn;
      const auto left = values_of(gpu);
      const std::string call = observed().failed_call;
      if (!call.starts_with("zes")) continue;
      SCOPED_TRACE(call);

      EXPECT_TRUE(std::ranges::includes(whole, left)) << "a value has changed";
      std::vector<std::string> lost;
      std::ranges::set_difference(whole, left, std::back_inserter(lost));
      for (const std::string& field : lost) {
        ASSERT_THAT(field, testing::MatchesRegex('.' + fields_of.at(call) + "=.*"));
        cost_something.insert(call);
      }
    }
  }
  EXPECT_THAT(cost_something, SizeIs(fields_of.size()));
}

}  // namespace
}  // namespace oclze::test
