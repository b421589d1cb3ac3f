#include "report/devices.hpp"

#include <memory>

#include "base/error.hpp"
#include "commands/command.hpp"
#include "system/simulation.hpp"

namespace oclze::command {
namespace {

struct DevicesOptions {
  bool intel = false;
  bool details = false;
  bool json = false;
  std::string api;
  std::optional<system::SimulatedGpu> gpu;
};

Result<int> show_devices(const DevicesOptions& options) {
  std::optional<Api> api;
  if (!options.api.empty()) api = options.api == "opencl" ? Api::opencl : Api::level_zero;
  if (options.gpu) OCLZE_TRY(system::simulate(*options.gpu));

  Inventory inventory =
      take_inventory(api, options.intel ? VendorFilter::intel : VendorFilter::any);
  if (options.gpu) {
    inventory.notes.push_back(fmt::format(
        "{} is simulated by Intel's real driver: it compiles kernels, but nothing executes",
        options.gpu->name));
  }

  if (options.json) {
    print(report::devices_json(inventory));
    return done;
  }
  print(options.details ? report::devices_details(inventory) : report::devices_table(inventory));
  for (const auto& note : inventory.notes) tell(note);
  if (inventory.devices.empty()) tell("no devices; 'oclze doctor' looks for the cause");
  return done;
}

}  // namespace

Command add_devices(CLI::App& app) {
  auto options = std::make_shared<DevicesOptions>();
  CLI::App* devices = app.add_subcommand("devices", "List every vendor's devices");
  devices->add_flag("--intel", options->intel, "Only Intel's devices on Intel's drivers");
  devices->add_option("--api", options->api, "Only this API")
      ->transform(CLI::IsMember({"opencl", "level-zero"}, CLI::ignore_case));
  devices->add_flag("--details", options->details, "Every fact about each device");
  devices->add_flag("--json", options->json, "Every fact, as JSON");
  add_gpu_option(*devices, "--simulate", options->gpu);
  return {devices, [options] { return show_devices(*options); }};
}

}  // namespace oclze::command
