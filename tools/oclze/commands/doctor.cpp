#include <memory>

#include "commands/command.hpp"
#include "doctor/checks.hpp"
#include "self_check/self_check.hpp"
#include "system/simulation.hpp"

namespace oclze::command {
namespace {

struct DoctorOptions {
  bool self_check = false;
  std::optional<std::uint32_t> device;
  std::optional<system::SimulatedGpu> gpu;
  bool json = false;
  std::optional<std::uint32_t> known_work;
};

Result<int> check_self(const DoctorOptions& options) {
  if (options.gpu) OCLZE_TRY(system::simulate(*options.gpu));
  const auto report = self_check::run(options.device);
  if (!report) return as_wrong_usage(report.error());
  print(options.json ? self_check::report_json(*report) : self_check::report_text(*report));
  return report->count(self_check::Verdict::failed) == 0 ? done : failed;
}

Result<int> examine(const DoctorOptions& options) {
  if (options.self_check) return check_self(options);
  if (options.known_work) {
    print(OCLZE_TRY(self_check::do_known_work(*options.known_work)));
    return done;
  }
  print(doctor::render("OpenCL", doctor::check_opencl()));
  print(doctor::render("\nLevel Zero", doctor::check_level_zero()));
  print(doctor::render("\nAccess to Intel GPUs", doctor::check_render_nodes()));
  return done;
}

}  // namespace

Command add_doctor(CLI::App& app) {
  auto options = std::make_shared<DoctorOptions>();
  CLI::App* command =
      app.add_subcommand("doctor", "Explain a short list of devices, or check oclze on each one");
  CLI::Option* self_check =
      command->add_flag("--self-check", options->self_check,
                        "Run known work on each device, and check what oclze says about it");
  add_count_option(*command, "--device", options->device,
                   "Check only the device of this number in 'oclze devices'", 0)
      ->needs(self_check);
  add_gpu_option(*command, "--simulate", options->gpu)->needs(self_check);
  command->add_flag("--json", options->json, "The self-check as JSON")->needs(self_check);
  add_count_option(*command, "--known-work", options->known_work,
                   "Only run the self-check's work on this device, such as under a debugger", 0)
      ->excludes(self_check);
  return {command, [options] { return examine(*options); }};
}

}  // namespace oclze::command
