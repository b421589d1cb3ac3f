#include "page/threads.hpp"

#include <memory>

#include "base/error.hpp"
#include "commands/command.hpp"
#include "inspect/inspect.hpp"
#include "probe/results.hpp"
#include "report/output_file.hpp"
#include "system/simulation.hpp"

namespace oclze::command {
namespace {

struct ThreadsOptions {
  probe::Request request;
  std::optional<std::uint32_t> device;
  std::optional<std::string> csv;
  std::optional<std::string> html;
  bool assembly = false;
  bool json = false;
  std::optional<system::SimulatedGpu> gpu;
};

Result<void> show_run(const probe::Probe& probe, const ThreadsOptions& options) {
  std::optional<report::OutputFile> csv;
  std::optional<report::OutputFile> html;
  if (options.csv) OCLZE_TRY(csv.emplace(*options.csv).check());
  if (options.html) OCLZE_TRY(html.emplace(*options.html).check());

  const auto run = OCLZE_TRY(probe.run(options.request));
  const auto summary = OCLZE_TRY(summarize_threads(run.times));
  print(options.json ? probe::run_json(run, summary)
                     : threads::summary_text(probe::facts_of(run, summary), summary));
  if (csv) {
    probe::write_csv(run, csv->stream());
    OCLZE_TRY(csv->finish());
  }
  if (!html) return {};
  OCLZE_TRY(page::write_threads(run, html->stream()));
  return html->finish();
}

Result<int> show_threads(const ThreadsOptions& options) {
  if (options.gpu) OCLZE_TRY(system::simulate(*options.gpu));
  const auto built = probe::Probe::build(options.device);
  if (!built) return as_wrong_usage(built.error());
  const probe::Probe& probe = *built;
  const bool simulated = probe.device().simulated;
  if (simulated && (!options.assembly || options.csv || options.html)) {
    tell(
        "nothing executes on a simulated GPU, so there are no times: only --asm makes sense there");
    return wrong_usage;
  }
  std::string assembly;
  if (options.assembly)
    assembly = inspect::inspection_text({{OCLZE_TRY(probe.code())}}, {.assembly = true});
  if (!simulated) OCLZE_TRY(show_run(probe, options));
  if (options.assembly) print((simulated ? "" : "\n") + assembly);
  return done;
}

}  // namespace

Command add_threads(CLI::App& app) {
  auto options = std::make_shared<ThreadsOptions>();
  probe::Request& request = options->request;
  CLI::App* command = app.add_subcommand(
      "threads", "Run a probe, and show when and where each hardware thread ran");
  add_count_option(*command, "--groups", request.groups, "Work-groups; by default, a few waves", 1,
                   max_timed_threads);
  add_count_option(*command, "--threads-per-group", request.threads_per_group,
                   "Sub-groups or warps in each; 4 by default. On a CPU, work-items; 1 by default");
  add_count_option(
      *command, "--work", request.work,
      "Dependent multiply-adds in each thread; 100000 by default, or 1000000 on a CPU");
  add_count_option(*command, "--device", options->device,
                   "An OpenCL device's number in 'oclze devices'; by default the first GPU", 0);
  add_output_option(*command, "--csv", options->csv, "Write a row a thread");
  add_output_option(*command, "--html", options->html, "Write a chart with a lane a slot");
  CLI::Option* json = command->add_flag("--json", options->json, "The summary as JSON");
  command->add_flag("--asm", options->assembly, "Print the probe's ISA")->excludes(json);
  add_gpu_option(*command, "--simulate", options->gpu);
  return {command, [options] { return show_threads(*options); }};
}

}  // namespace oclze::command
