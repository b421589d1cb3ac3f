#include "page/report.hpp"

#include "base/error.hpp"
#include "page/code.hpp"
#include "page/document.hpp"
#include "page/timeline.hpp"
#include "report/output_file.hpp"
#include "report/summary_json.hpp"

namespace oclze::page {

Result<std::vector<std::string>> write_report(const fs::path& recording, report::Grouping grouping,
                                              const fs::path& output) {
  report::OutputFile file(output);
  OCLZE_TRY(file.check());
  const auto summary = OCLZE_TRY(report::summarize(recording, grouping));
  const Timeline timeline = read_timeline(summary, grouping);
  std::vector<std::string> notes = summary.notes;
  if (timeline.left_out > 0) {
    notes.push_back(fmt::format(
        "the timeline has the first {} commands, and lacks {}; the tables and histograms have all",
        most_slices, timeline.left_out));
  }

  report::Json rows = report::Json::array();
  for (const report::Row& row : summary.rows) {
    report::Json described = report::describe(row);
    described["activity"] = report::to_string(row.activity);
    described["label"] = row.label();
    described["histogram"] = timeline.histograms[rows.size()];
    rows.push_back(std::move(described));
  }
  const report::Json code = dumped_code(recording, notes);
  const report::Json about{{"programs", report::describe(summary.processes)},
                           {"devices", summary.devices},
                           {"elapsed_ns", summary.elapsed_ns},
                           {"dropped", summary.dropped},
                           {"bins_an_octave", bins_an_octave},
                           {"notes", notes}};
  std::ostream& out = file.stream();
  write_document(out, Kind::report, [&] {
    out << R"({"about":)" << embeddable(about) << R"(,"rows":)" << embeddable(rows) << R"(,"code":)"
        << embeddable(code) << R"(,"groups":)";
    write_lanes(out, timeline.groups);
    out << '}';
  });
  OCLZE_TRY(file.finish());
  return notes;
}

}  // namespace oclze::page
