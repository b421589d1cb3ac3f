#include "self_check/self_check.hpp"
#include <unistd.h>

#include <cstdlib>

#include "base/error.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "doctor/checks.hpp"
#include "inventory/inventory.hpp"
#include "report/json.hpp"
#include "system/child_process.hpp"
#include "system/icd.hpp"
#include "system/tool.hpp"

namespace oclze::self_check {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, verdict, detail)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Device, number, position, api, name, driver, is_simulated,
                                   is_intel_gpu, takes_spirv)

namespace {

/// Gives what a job gives in a child process.
template <class T>
Result<T> from_child(const std::function<Result<T>()>& job) {
  const auto as_json = [&]() -> Result<std::string> {
    // A driver's own messages must not end up in the table.
    dup2(STDERR_FILENO, STDOUT_FILENO);
    const T value = OCLZE_TRY(job());
    return nlohmann::json(value).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
  };
  const std::string text = OCLZE_TRY(system::run_isolated(as_json, std::chrono::seconds(90)));
  return nlohmann::json::parse(text).get<T>();
}

/// NVIDIA's container runtime brings a driver that no loader has been told about.
Result<void> add_unlisted_driver(const fs::path& scratch, Report& report) {
  const auto unlisted = doctor::unlisted_driver();
  if (!unlisted || read_environment("OCL_ICD_VENDORS")) return {};
  std::vector<std::string> libraries{*unlisted};
  for (const system::Icd& icd : system::selected_icds()) {
    if (icd.library) libraries.push_back(*icd.library);
  }
  const fs::path folder = scratch / "vendors/";
  OCLZE_TRY(make_directories(folder));
  for (std::size_t i = 0; i < libraries.size(); ++i)
    OCLZE_TRY(write_new_file(folder / fmt::format("{}.icd", i), libraries[i] + '\n'));
  setenv("OCL_ICD_VENDORS", folder.c_str(), 1);
  report.notes.push_back(
      fmt::format("{} is checked, though no .icd file names it and programs do not see it; 'oclze "
                  "doctor' says what to do",
                  *unlisted));
  return {};
}

CheckedDevice check(const Device& device, const fs::path& scratch) {
  const RecordedChecks recorded = check_recording(device, scratch);
  return {device,
          {{"results", recorded.results},
           {"counts", recorded.counts},
           {"host clock", recorded.host_clock},
           {"own events", recorded.events},
           {"dump", recorded.dump},
           {"capture and replay", recorded.replay},
           {"thread marks", isolated([&] { return check_thread_marks(device); })},
           {"Sysman", isolated([&] { return check_sysman(device); })}}};
}

}  // namespace

Outcome isolated(const std::function<Result<Outcome>()>& check) {
  const auto outcome = from_child<Outcome>(check);
  return outcome ? *outcome : Outcome{Verdict::failed, outcome.error().message};
}

std::vector<Device> list_devices() {
  std::vector<Device> devices;
  std::map<Api, std::size_t> counts;
  for (const InventoryDevice& listed : take_inventory(std::nullopt, VendorFilter::any).devices) {
    const DeviceInfo& info = listed.info;
    devices.push_back({.number = devices.size(),
                       .position = counts[info.api]++,
                       .api = info.api,
                       .name = info.name,
                       .driver = info.driver_version.value_or("unknown"),
                       .is_simulated = info.simulated,
                       .is_intel_gpu = info.intel && info.type == DeviceType::gpu,
                       .takes_spirv = info.spirv_version.has_value()});
  }
  return devices;
}

std::size_t Report::count(Verdict verdict) const {
  std::size_t count = 0;
  for (const CheckedDevice& each : devices) {
    for (const auto& [name, outcome] : each.checks) count += outcome.verdict == verdict ? 1 : 0;
  }
  return count;
}

Result<Report> run(std::optional<std::size_t> number) {
  // A filter or a cache of the user's would change what is checked.
  for (const Setting& each : setting::all) unsetenv(each.name);
  const auto scratch = OCLZE_TRY(system::make_scratch_folder());
  Report report;
  OCLZE_TRY(add_unlisted_driver(scratch->path(), report));
  const auto devices = from_child<std::vector<Device>>(list_devices);
  if (!devices)
    return in_context("the devices cannot be listed; 'oclze doctor' names the driver at fault",
                      devices.error());
  if (devices->empty())
    return make_error(ErrorKind::unsupported,
                      "there is no device to check; 'oclze doctor' says why");
  if (number >= devices->size()) {
    return make_error(ErrorKind::invalid_argument, "no device {}: 'oclze devices' lists {}, from 0",
                      *number, devices->size());
  }
  for (const Device& device : *devices) {
    if (!number || number == device.number)
      report.devices.push_back(check(device, scratch->path()));
  }
  return report;
}

}  // namespace oclze::self_check
