#include "monitor/sysmon.hpp"

#include <algorithm>
#include <memory>

#include <oclze/version.hpp>

#include "base/error.hpp"
#include "commands/command.hpp"
#include "monitor/dashboard.hpp"
#include "system/simulation.hpp"

namespace oclze::command {
namespace {

struct SysmonOptions {
  bool list = false;
  bool details = false;
  std::optional<system::SimulatedGpu> gpu;
};

Result<int> show_sysmon(const SysmonOptions& options) {
  if (options.gpu) OCLZE_TRY(system::simulate(*options.gpu));
  auto watch = OCLZE_TRY(monitor::Watch::open(DeviceType::gpu));
  const auto samples = OCLZE_TRY(watch.sample(options.list ? ze::Detail::load : ze::Detail::all));
  print(options.list      ? monitor::sysmon_list(samples)
        : options.details ? monitor::sysmon_details(samples)
                          : monitor::sysmon_processes(samples));
  std::ranges::for_each(watch.notes(), tell);
  if (!options.list) std::ranges::for_each(monitor::notes_of(samples), tell);
  return done;
}

}  // namespace

Command add_sysmon(CLI::App& app) {
  auto options = std::make_shared<SysmonOptions>();
  CLI::App* sysmon =
      app.add_subcommand("sysmon", "Describe Level Zero GPUs as pti-gpu's sysmon does");
  CLI::Option* processes = sysmon->add_flag("-p,--processes")
                               ->description("Each GPU in brief, and its processes (the default)");
  CLI::Option* list =
      sysmon->add_flag("-l,--list", options->list, "Drivers, GPUs and their sub-devices")
          ->excludes(processes);
  sysmon->add_flag("-d,--details", options->details, "Every fact about each GPU and sub-device")
      ->excludes(processes)
      ->excludes(list);
  sysmon->set_version_flag("--version", std::string(version()));
  add_gpu_option(*sysmon, "--simulate", options->gpu);
  return {sysmon, [options] { return show_sysmon(*options); }};
}

}  // namespace oclze::command
