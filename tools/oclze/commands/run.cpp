#include <cstdio>
#include <memory>

#include "base/error.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "capture/folder.hpp"
#include "commands/run_changes.hpp"
#include "monitor/sampler.hpp"
#include "recording/model.hpp"
#include "report/summary.hpp"
#include "run/environment.hpp"
#include "run/recorded_run.hpp"
#include "system/simulation.hpp"
#include "trace/ledger.hpp"

namespace oclze::command {
namespace {

struct RunOptions {
  std::optional<std::string> folder;
  run::Choices choices;
  std::optional<std::uint64_t> max_size;
  bool paused = false;
  bool quiet = false;
  bool monitor = false;
  std::optional<std::uint32_t> monitor_interval;
  std::optional<system::SimulatedGpu> gpu;
};

/// Adds an option that takes one pattern each time it is given. "[ab]" is a pattern, not a list.
void add_patterns(CLI::App& command, const char* name, std::vector<std::string>& patterns,
                  const char* help) {
  add_text_option(
      command, name, [&patterns](const std::string& glob) { patterns.push_back(glob); }, help)
      ->trigger_on_parse()
      ->type_name("GLOB");
}

void add_sample(CLI::App& command, std::optional<std::uint32_t>& sample) {
  const auto choose = [&sample](const std::string& text) {
    sample = parse_sample(text);
    if (sample) return;
    throw CLI::ValidationError(fmt::format(
        "--sample takes auto, or a whole number from 1 to {}, not '{}'", UINT32_MAX, text));
  };
  add_text_option(command, "--sample", choose,
                  "Count every launch; time about one in N, or with auto as many as cost little")
      ->type_name("N|auto");
}

void add_max_size(CLI::App& command, std::optional<std::uint64_t>& size) {
  const auto choose = [&size](const std::string& text) {
    size = parse_size(text);
    if (size >= trace::least_max_size) return;
    throw CLI::ValidationError(fmt::format(
        "--max-size takes a size of at least 64K, such as 500M or 1.5GiB, not '{}'", text));
  };
  add_text_option(command, "--max-size", choose,
                  "Keep the recording below this size; then only count commands")
      ->type_name("SIZE");
}

/// Prints the summary on stderr, since stdout belongs to the program. Gives false if a change
/// failed.
Result<bool> show_summary(const run::Session& session, const RunOptions& options) {
  const bool quiet = options.quiet;
  const fs::path folder = session.present_folder();
  const bool last = OCLZE_TRY(run::leave_session(session));
  // There is no last rank if only some run under oclze.
  if (!last && !quiet && session.rank->number == 0) tell("the ranks record to " + folder.native());
  const auto& requests = options.choices.captures;
  if (!last || (quiet && requests.empty() && !options.choices.changes_kernels())) return true;
  // A program that used neither API has not noted them.
  if (!requests.empty()) OCLZE_TRY(capture::note_requests(folder, join(requests, ";")));
  const auto summary = OCLZE_TRY(recording::explain(folder));
  if (!quiet) std::fprintf(stderr, "\n%s\n", report::summary_text(summary).c_str());
  std::ranges::for_each(summary.notes, tell);
  if (quiet) return tell_of_shortfalls(summary, options.choices, true);
  if (summary.rows_of(trace::Activity::kernel).empty() && !summary.processes.empty()) {
    if (options.paused) tell("the run started paused, and records only after 'oclze resume'");
    if (!options.choices.include.empty())
      tell("--include matches whole names; 'gemm*' matches a start");
  }
  tell("the recording is in " + folder.native());
  return tell_of_shortfalls(summary, options.choices, false);
}

/// An error means that the program never started.
Result<run::Ending> run_in(const run::Session& session, const RunOptions& options,
                           Program program) {
  // The sampler's files count towards the limit too.
  if (options.max_size)
    setenv(setting::record_max_size.name, std::to_string(*options.max_size).c_str(), 1);
  std::unique_ptr<monitor::Sampler> sampler;
  if (options.monitor) {
    const std::chrono::milliseconds interval(options.monitor_interval.value_or(100));
    sampler = OCLZE_TRY(monitor::Sampler::start(session.folder, interval));
  }
  auto notes = OCLZE_TRY(run::prepare_environment(session, options.choices));
  if (sampler) std::ranges::move(sampler->wait_until_ready(), std::back_inserter(notes));
  if (!session.rank || session.rank->number == 0) std::ranges::for_each(notes, tell);

  auto ending = run::run_recorded(session, program);
  if (sampler) std::ranges::for_each(sampler->stop(), tell);
  return ending;
}

void tell_of_survivors(std::vector<std::string> names) {
  constexpr std::size_t most_named = 5;
  std::erase(names, "oclze-compile");  // It is ours, and ends once nobody waits for its answer.
  if (names.empty()) return;
  if (const std::size_t count = names.size(); count > most_named) {
    names.resize(most_named);
    names.push_back(fmt::format("and {} more", count - most_named));
  }
  tell(
      "some processes that the program started are still running, and the recording goes on with "
      "them: " +
      join(names, ", "));
}

Result<int> record(const RunOptions& options, Program program) {
  if (options.gpu) OCLZE_TRY(system::simulate(*options.gpu));
  const auto session = OCLZE_TRY(run::open_session(options.folder, options.paused));
  const auto ending = run_in(session, options, program);
  if (!ending) {
    run::withdraw(session);
    return ending.error();
  }
  if (session.mark_if_removed()) tell("the recording was removed during the run");
  const auto shown = guarded([&] { return show_summary(session, options); });
  if (!shown) tell(shown.error().message);
  tell_of_survivors(ending->still_running);
  if (ending->wait_status == 0 && !shown.value_or(true)) return failed;
  return run::end_like(ending->wait_status);
}

}  // namespace

Command add_run(CLI::App& app, Program program) {
  auto options = std::make_shared<RunOptions>();
  CLI::App* command =
      app.add_subcommand("run", "Record the program after -- and show where its time went");
  add_output_option(*command, "-o,--output", options->folder,
                    "A new or empty folder for the recording")
      ->type_name("DIR");
  command->add_flag("--dump", options->choices.dump, "Dump every build into the recording");
  add_sample(*command, options->choices.sample);
  add_max_size(*command, options->max_size);
  CLI::Option* monitor = command->add_flag(
      "--monitor", options->monitor,
      "Also sample each Level Zero device's use, memory, power, frequency and temperature");
  add_interval_option(*command, "--monitor-interval", options->monitor_interval,
                      "The time between those samples; 100 by default")
      ->needs(monitor);
  command->add_flag("--host-calls", options->choices.host_calls,
                    "Time the API calls on the host too");
  command->add_flag("--log-calls", options->choices.log_calls,
                    "Log each call with its arguments, for 'oclze log'");
  command->add_flag("--callers", options->choices.callers,
                    "Record the host's functions that launch each kernel");
  add_text_option(
      *command, "--metrics",
      [options](const std::string& names) {
        if (split(names, ", ").empty()) throw CLI::ValidationError("--metrics is given no name");
        options->choices.metrics = names;
      },
      "Measure these Level Zero metrics for each launch, separated by commas")
      ->type_name("NAMES");
  add_change_options(*command, options->choices);
  add_patterns(*command, "--include", options->choices.include, "Record only kernels that match");
  add_patterns(*command, "--exclude", options->choices.exclude, "Leave out kernels that match");
  command->add_flag("--paused", options->paused, "Record no commands until 'oclze resume'");
  command->add_flag("-q,--quiet", options->quiet, "Show no table at the end");
  add_gpu_option(*command, "--simulate", options->gpu);
  return {command, [options, program] { return record(*options, program); }, TakesProgram::always};
}

}  // namespace oclze::command
