#include "tune/tune.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/launch_shape.hpp"
#include "base/text.hpp"
#include "capture/folder.hpp"
#include "names/shorten.hpp"
#include "replay/replay.hpp"
#include "report/output_file.hpp"
#include "trace/site.hpp"

namespace oclze::tune {
namespace {

std::string title_of(const capture::Launch& launch) {
  return fmt::format("{} [{} / {}]", ShortNames({launch.kernel}).of(launch.kernel),
                     to_string(launch.shape.global), local_text(launch.shape.local));
}

/// Gives a failure's first line, and the compiler's first error if there is one.
std::string brief(const std::string& failure) {
  const auto lines = split(failure, "\n");
  const auto error = std::find_if(lines.begin() + 1, lines.end(),
                                  [](const std::string& line) { return contains(line, "error"); });
  return error != lines.end() ? fmt::format("{}: {}", lines.front(), *error) : lines.front();
}

std::string headline_of(const Finding& finding) {
  if (finding.winner)
    return fmt::format("{}, with {}", replay::ratio_text(finding.ratio),
                       tuning::change_text(*finding.winner));
  if (finding.was_cut_short) return "no gain was found before the search ended";
  return finding.planned > 0 ? "nothing to gain" : "nothing to search";
}

std::string finding_text(const capture::Launch& launch, const Finding& finding) {
  constexpr std::size_t most_listed = 8;
  std::vector<std::string> lines{fmt::format("{}: {}", title_of(launch), headline_of(finding))};
  if (finding.planned > 0) {
    lines.push_back(fmt::format(
        "  Tried {} of {} candidates on {}{}", finding.tried, finding.planned, finding.device,
        finding.tried < finding.planned ? ", before the search was ended" : ""));
  }
  for (const std::string& note : finding.notes) lines.push_back("  " + brief(note));
  for (std::size_t i = 0; i < std::min(finding.skipped.size(), most_listed); ++i)
    lines.push_back(fmt::format("  Skipped {}: {}", finding.skipped[i].first,
                                brief(finding.skipped[i].second)));
  if (finding.skipped.size() > most_listed)
    lines.push_back(fmt::format("  Skipped {} more", finding.skipped.size() - most_listed));
  std::string text;
  for (const std::string& line : lines) text += printable(line) + '\n';
  return text;
}

void add_winner(const capture::Launch& launch, const Finding& finding,
                std::vector<tuning::Entry>& entries) {
  const std::string variant = trace::variant_id(launch.kernel, launch.input, finding.device);
  auto entry = std::ranges::find(entries, variant, &tuning::Entry::variant);
  if (entry == entries.end())
    entry = entries.insert(entry, {launch.kernel, variant, finding.device});
  const auto is_same = [&](const tuning::Shape& shape) {
    return shape.global == launch.shape.global && shape.local == finding.winner->local;
  };
  if (std::ranges::none_of(entry->shapes, is_same)) entry->shapes.push_back(*finding.winner);
}

Result<void> write(const fs::path& path, const std::vector<tuning::Entry>& entries) {
  report::OutputFile file(path);
  OCLZE_TRY(file.check());
  file.stream() << tuning::write_entries(entries);
  return file.finish();
}

Result<Finding> search_in(const fs::path& folder, const capture::Launch& launch, const Job& job,
                          Clock::time_point deadline) {
  if (!launch.has_inputs())
    return Finding{
        .notes = {"It is left alone: its capture could not hold " + join(launch.missing, "; ")}};
  auto told = Clock::now();
  const Progress progress = [&](const Finding& so_far, double best_ratio) {
    if (Clock::now() - told < std::chrono::seconds(3)) return;
    told = Clock::now();
    job.tell(fmt::format("  {} of {} tried{}", so_far.tried, so_far.planned,
                         best_ratio < 1
                             ? fmt::format("; the best looks {:.2f} times as fast", 1 / best_ratio)
                             : ""));
  };
  return search(OCLZE_TRY(replay::open_capture(folder)), job.setup, job.allowances,
                {deadline, job.is_interrupted}, progress);
}

}  // namespace

Result<void> tune(const std::vector<fs::path>& captures, const Job& job) {
  const auto end = Clock::now() + job.budget;
  std::error_code ignored;
  const bool is_stream =
      fs::exists(job.output, ignored) && !fs::is_regular_file(job.output, ignored);
  std::vector<tuning::Entry> entries;
  bool was_cut_short = false;
  for (std::size_t searched = 0; searched < captures.size() && !job.is_interrupted(); ++searched) {
    const auto launch = OCLZE_TRY(capture::read_launch(captures[searched]));
    job.tell(
        fmt::format("searching {}, {} of {}", title_of(launch), searched + 1, captures.size()));
    // A fifth of the share is left for the second measurement.
    const auto share = (end - Clock::now()) / static_cast<std::int64_t>(captures.size() - searched);
    const Finding finding =
        OCLZE_TRY(search_in(captures[searched], launch, job, Clock::now() + (share * 4 / 5)));
    job.print(finding_text(launch, finding));
    was_cut_short = was_cut_short || finding.was_cut_short;
    if (!finding.winner) continue;
    add_winner(launch, finding, entries);
    if (!is_stream) OCLZE_TRY(write(job.output, entries));
  }
  // An interrupted search that has found nothing must not replace an older file with an empty one.
  if (entries.empty() && job.is_interrupted() && fs::is_regular_file(job.output, ignored)) {
    job.tell(
        fmt::format("interrupted before any gain was found; {} is as it was", job.output.native()));
    return {};
  }
  OCLZE_TRY(write(job.output, entries));
  const std::string& name = job.output.native();
  const bool is_whole = !was_cut_short && !job.is_interrupted();
  if (was_cut_short && !job.is_interrupted())
    job.tell("the search ran out of time; --budget gives it more");
  job.tell(entries.empty()
               ? fmt::format("{}; {} has no entries",
                             is_whole ? "nothing to gain" : "no gain was found", name)
               : fmt::format("wrote {}; 'oclze run --apply {}' applies it", name, name));
  return {};
}

}  // namespace oclze::tune
