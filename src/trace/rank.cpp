#include "trace/rank.hpp"

#include <array>

#include "base/numbers.hpp"
#include "base/settings.hpp"

namespace oclze::trace {

std::optional<Rank> rank_from_environment() {
  struct Launcher {
    const char* rank;
    const char* count;
    std::array<const char*, 2> job;
  };
  constexpr Launcher launchers[] = {
      {"OMPI_COMM_WORLD_RANK",
       "OMPI_COMM_WORLD_SIZE",
       {"PMIX_NAMESPACE", "OMPI_MCA_ess_base_jobid"}},
      {"PMI_RANK", "PMI_SIZE", {"PMI_KVSNAME", "PMI_JOBID"}},
      {"PALS_RANKID", "PALS_SIZE", {"PALS_APID", "PBS_JOBID"}},
      {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", {"SLURM_JOB_ID", "SLURM_STEP_ID"}},
  };
  for (const Launcher& launcher : launchers) {
    const auto number = parse_number<std::uint64_t>(read_environment(launcher.rank).value_or(""));
    const auto count = parse_number<std::uint64_t>(read_environment(launcher.count).value_or(""));
    if (!number || !count) continue;
    Rank rank{*number, *count};
    for (const char* name : launcher.job) {
      if (const auto part = read_environment(name)) rank.job += *part + ' ';
    }
    return rank;
  }
  return std::nullopt;
}

}  // namespace oclze::trace
