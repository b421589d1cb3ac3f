#include "page/report.hpp"

#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "commands/command.hpp"
#include "recording/model.hpp"
#include "report/summary.hpp"

namespace oclze::command {
namespace {

struct ReportOptions {
  std::string folder;
  recording::Grouping grouping;
  std::optional<std::uint32_t> most_shapes;
  bool submission = false;
  bool json = false;
  bool csv = false;
  bool pti = false;
  std::optional<std::string> html;
};

Result<int> show(const ReportOptions& options) {
  recording::Grouping grouping = options.grouping;
  grouping.most_shapes = options.most_shapes.value_or(grouping.most_shapes);
  if (options.html) {
    std::ranges::for_each(OCLZE_TRY(page::write_report(options.folder, grouping, *options.html)),
                          tell);
    return done;
  }
  const auto summary =
      OCLZE_TRY((options.csv || options.pti ? recording::summarize : recording::explain)(
          options.folder, grouping));
  print(options.json  ? report::summary_json(summary)
        : options.csv ? report::summary_csv(summary)
        : options.pti ? report::summary_pti(summary)
                      : report::summary_text(summary, options.submission));
  for (const auto& note : summary.notes) tell(note);
  return done;
}

}  // namespace

Command add_report(CLI::App& app) {
  auto options = std::make_shared<ReportOptions>();
  CLI::App* command =
      app.add_subcommand("report", "Show where a recording's time went, and what to try");
  command->add_option("DIR", options->folder, "A recording, which may still be being written")
      ->required();
  CLI::Option* by_shape = command->add_flag("--by-shape", options->grouping.by_shape,
                                            "A row for each shape of a kernel");
  add_count_option(*command, "--max-shapes", options->most_shapes,
                   "Give rows to the N most expensive shapes, and sum the others; 10000 by default")
      ->needs(by_shape);
  command->add_flag("--by-tile", options->grouping.by_tile, "Also a row for each tile's share");
  command->add_flag("--submission", options->submission,
                    "Also how long commands waited to execute");
  CLI::Option* json = command->add_flag("--json", options->json, "As JSON");
  CLI::Option* csv = command->add_flag("--csv", options->csv, "As CSV, on stdout")->excludes(json);
  CLI::Option* pti =
      command->add_flag("--pti", options->pti, "As pti-gpu's timing and submission tables")
          ->excludes(json)
          ->excludes(csv);
  add_output_option(*command, "--html", options->html,
                    "As one page, with a timeline and each dumped kernel's code")
      ->excludes(json)
      ->excludes(csv)
      ->excludes(pti);
  return {command, [options] { return show(*options); }};
}

}  // namespace oclze::command
