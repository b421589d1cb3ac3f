#include "diff/faults.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "report/endings.hpp"

namespace oclze::diff {
namespace {

using Kind = trace::Ending::Kind;

/// Gives the first exit code other than 0 among the programs that `oclze run` started.
int exit_code_of(const recording::Summary& run) {
  for (const trace::EndedProgram& program : run.ended_programs) {
    if (program.ending.kind == Kind::exited && program.ending.number != 0)
      return program.ending.number;
  }
  return 0;
}

/// Pools of workers are often ended by a signal. That is no fault if the old run did the same, and
/// the program itself ended well.
bool ends_as_before(const recording::Summary* before, const recording::Summary& after) {
  const auto ended_well = [](const trace::EndedProgram& program) {
    return program.ending.kind == Kind::exited && program.ending.number == 0;
  };
  return before != nullptr && after.crashed() != true &&
         after.abrupt_ends.size() <= before->abrupt_ends.size() && !after.ended_programs.empty() &&
         std::ranges::all_of(after.ended_programs, ended_well);
}

}  // namespace

std::vector<std::string> faults_of(const recording::Summary* before,
                                   const recording::Summary& after) {
  std::vector<std::string> faults;
  if (!after.abrupt_ends.empty() && !ends_as_before(before, after)) {
    const trace::Process& process = after.abrupt_ends.front().process;
    faults.push_back(fmt::format(
        "the new run {}: process {} {}",
        process.ending.kind == Kind::crashed ? "crashed" : "was cut short", process.pid,
        process.ending.by_signal() ? "died of " + report::signal_name(process.ending.number)
                                   : "never reached exit()"));
  }
  if (std::ranges::any_of(after.processes, [](const trace::Process& process) {
        return process.ending.kind == Kind::running;
      }))
    faults.emplace_back("the new run is still going on");
  if (const int code = exit_code_of(after); code != 0 && before != nullptr &&
                                            !before->ended_programs.empty() &&
                                            exit_code_of(*before) == 0)
    faults.push_back(
        fmt::format("the new run's program exited with {}, and the old one's with 0", code));
  if (after.is_damaged) faults.emplace_back("the new recording is damaged or cut short");
  if (after.dropped > 0)
    faults.push_back(fmt::format("the new recording dropped {} records", after.dropped));
  if (after.only_counted > 0 && !after.is_damaged)
    faults.push_back(fmt::format("the new recording ran out of room, and only counted {} commands",
                                 after.only_counted));
  return faults;
}

}  // namespace oclze::diff
