#include "tune/tune.hpp"

#include <csignal>
#include <memory>

#include "commands/replay_options.hpp"
#include "report/output_file.hpp"
#include "system/tool.hpp"

namespace oclze::command {
namespace {

struct TuneOptions {
  std::optional<std::string> path;
  std::optional<std::string> output;
  std::optional<std::uint32_t> budget_s;
  std::optional<std::uint32_t> kernels;
  tune::Job job;
};

volatile std::sig_atomic_t interruption = 0;

/// The first signal ends the search in good order, and the next one the process. Child processes
/// inherit this, so a first Ctrl-C does not end them either.
void catch_interruptions() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { interruption = signal; };
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
}

Result<int> tune_all(TuneOptions& options, Program program) {
  if (options.path.has_value() == (*program != nullptr)) {
    tell("tune takes either a recording with captures, or a program after -- (see --help)");
    return wrong_usage;
  }
  tune::Job& job = options.job;
  job.output = options.output.value_or("");
  job.budget = std::chrono::seconds(options.budget_s.value_or(300));
  job.is_interrupted = [] { return interruption != 0; };
  job.print = [](std::string_view text) { print(text), std::fflush(stdout); };
  job.tell = tell;
  OCLZE_TRY(report::OutputFile(job.output).check());

  const auto scratch = OCLZE_TRY(system::make_scratch_folder());
  catch_interruptions();
  const auto captures =
      OCLZE_TRY(options.path ? captures_named(*options.path)
                             : tune::capture_hottest(program, options.kernels.value_or(5),
                                                     scratch->path(), tell));
  OCLZE_TRY(tune::tune(captures, job));
  constexpr int by_signal = 128;
  return interruption != 0 ? by_signal + interruption : done;
}

}  // namespace

Command add_tune(CLI::App& app, Program program) {
  auto options = std::make_shared<TuneOptions>();
  tune::Allowances& allowances = options->job.allowances;
  CLI::App* command = app.add_subcommand(
      "tune", "Find faster ways to launch the hottest kernels of the program after --");
  command->add_option("PATH", options->path,
                      "In place of a program, a recording with captures, or one capture");
  add_output_option(*command, "-o,--output", options->output, "The tuning file to write")
      ->required();
  const auto define = [&allowances](const std::string& text) {
    const auto definition = tune::parse_definition(text);
    if (!definition) throw CLI::ValidationError("--define: " + definition.error().message);
    allowances.definitions.push_back(*definition);
  };
  add_text_option(*command, "-D,--define", define, "Also try these values of a macro")
      ->trigger_on_parse()
      ->type_name("NAME=A,B,...");
  command->add_flag("--any-local", allowances.any_local,
                    "Also regroup kernels whose result may depend on their groups");
  command->add_flag("--fast-math", allowances.fast_math, "Also try options that loosen arithmetic");
  add_count_option(*command, "--budget", options->budget_s,
                   "The time for the search; 300 by default")
      ->type_name("SECONDS");
  add_count_option(*command, "--kernels", options->kernels,
                   "Search at most so many variants; 5 by default");
  add_setup_options(*command, options->job.setup);
  return {command, [options, program] { return tune_all(*options, program); }, TakesProgram::maybe};
}

}  // namespace oclze::command
