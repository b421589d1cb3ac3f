#include <cstdio>
#include <memory>

#include "base/error.hpp"
#include "base/settings.hpp"
#include "command.hpp"
#include "report/summary.hpp"
#include "run/environment.hpp"
#include "run/program.hpp"
#include "system/simulation.hpp"

namespace oclze::command {
namespace {

struct Options {
  std::optional<std::string> folder;
  run::Choices choices;
  bool paused = false;
  bool quiet = false;
  std::optional<system::SimulatedGpu> gpu;
};

/// One pattern each time that the option is given, taken as it is: "[ab]" is not a list.
void add_patterns(CLI::App& command, const char* name, std::vector<std::string>& patterns,
                  const char* help) {
  command
      .add_option_function<std::string>(
          name, [&patterns](const std::string& glob) { patterns.push_back(glob); }, help)
      ->trigger_on_parse()
      ->type_name("GLOB");
}

void add_sample(CLI::App& command, std::optional<std::uint32_t>& one_in) {
  const auto choose = [&one_in](const std::string& text) {
    one_in = parse_count(text);
    if (one_in) return;
    throw CLI::ValidationError(
        fmt::format("--sample takes a whole number from 1 to {}, not '{}'", UINT32_MAX, text));
  };
  command
      .add_option_function<std::string>(
          "--sample", choose, "Count every launch; time each kernel's first, then about one in N")
      ->type_name("N");
}

/// On stderr, since stdout is the program's.
Result<void> show_summary(const run::Session& session, bool quiet) {
  const bool last = OCLZE_TRY(run::leave_session(session));
  // There is no last rank if only some run under oclze.
  if (!last && !quiet && session.rank->number == 0)
    tell("the ranks record to " + session.folder.native());
  if (!last || quiet) return {};
  const auto summary = OCLZE_TRY(report::summarize(session.folder));
  std::fprintf(stderr, "\n%s\n", report::summary_text(summary).c_str());
  for (const auto& note : summary.notes) tell(note);
  tell("the recording is in " + session.folder.native());
  return {};
}

Result<int> record(const Options& options, Program program) {
  if (options.gpu) OCLZE_TRY(system::simulate(*options.gpu));
  const auto session = OCLZE_TRY(run::open_session(options.folder, options.paused));
  const auto notes = OCLZE_TRY(run::prepare_environment(session, options.choices));
  if (!session.rank || session.rank->number == 0) std::ranges::for_each(notes, tell);

  const auto status = run::run_program(program);
  if (!status) {
    run::withdraw(session);
    return status.error();
  }
  const auto shown = guarded([&] { return show_summary(session, options.quiet); });
  if (!shown) tell(shown.error().message);
  return run::end_like(*status);
}

}  // namespace

Command add_run(CLI::App& app, Program program) {
  auto options = std::make_shared<Options>();
  CLI::App* command =
      app.add_subcommand("run", "Record the program after -- and show where device time went");
  command->add_option("-o,--output", options->folder, "A new or empty folder for the recording")
      ->type_name("DIR");
  command->add_flag("--dump", options->choices.dump, "Dump every build into the recording");
  add_sample(*command, options->choices.sample);
  command->add_flag("--host-calls", options->choices.host_calls,
                    "Time the API calls on the host too");
  add_patterns(*command, "--include", options->choices.include, "Record only kernels that match");
  add_patterns(*command, "--exclude", options->choices.exclude, "Leave out kernels that match");
  command->add_flag("--paused", options->paused, "Record no commands until 'oclze resume'");
  command->add_flag("-q,--quiet", options->quiet, "Show no table at the end");
  add_gpu_option(*command, "--simulate", options->gpu);
  return {command, [options, program] { return record(*options, program); }, true};
}

}  // namespace oclze::command
