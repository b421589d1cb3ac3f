#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <memory>

#include "base/error.hpp"
#include "commands/command.hpp"
#include "system/simulation.hpp"

namespace oclze::command {
namespace {

Result<int> run_simulated(const system::SimulatedGpu& gpu, Program program) {
  OCLZE_TRY(system::simulate(gpu));
  // SYCL's v2 adapter needs a call that only the tracer of `oclze run` makes work on a simulated
  // GPU.
  setenv("SYCL_UR_USE_LEVEL_ZERO_V2", "0", 0);
  execvp(program[0], program);
  const int cause = errno;
  return system_error(fmt::format("cannot run {}", program[0]), cause);
}

}  // namespace

Command add_simulate(CLI::App& app, Program program) {
  auto gpu = std::make_shared<std::optional<system::SimulatedGpu>>();
  CLI::App* simulate =
      app.add_subcommand("simulate", "Run the program after -- on a simulated Intel GPU");
  add_gpu_option(*simulate, "gpu", *gpu)->required();
  return {simulate, [gpu, program] { return run_simulated(**gpu, program); }, TakesProgram::always};
}

}  // namespace oclze::command
