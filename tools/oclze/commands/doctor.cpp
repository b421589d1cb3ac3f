#include "commands/command.hpp"
#include "doctor/checks.hpp"

namespace oclze::command {

Command add_doctor(CLI::App& app) {
  const auto run = []() -> Result<int> {
    print(doctor::render("OpenCL", doctor::check_opencl()));
    print(doctor::render("\nLevel Zero", doctor::check_level_zero()));
    print(doctor::render("\nAccess to Intel GPUs", doctor::check_render_nodes()));
    return done;
  };
  return {app.add_subcommand("doctor", "Explain an empty or short list of devices"), run};
}

}  // namespace oclze::command
