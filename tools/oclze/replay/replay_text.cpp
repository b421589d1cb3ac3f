#include <fmt/format.h>

#include "base/launch_shape.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "names/shorten.hpp"
#include "replay/replay.hpp"

namespace oclze::replay {
namespace {

class Lines {
 public:
  /// Adds text that may have several lines under a heading, which may be empty.
  void add(std::string_view heading, std::string_view text) {
    for (const std::string& line : split(text, "\n"))
      text_ += fmt::format("  {:<11}{}\n", std::exchange(heading, ""), printable(line));
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

std::string groups_text(const std::optional<Range>& local) {
  return local ? "groups of " + oclze::to_string(*local) : "groups of the driver's choice";
}

std::string verdict_text(const Outcome& outcome) {
  std::string text(to_string(outcome.verdict));
  std::ranges::replace(text, '_', ' ');
  return text;
}

void add_findings(const Outcome& outcome, Lines& lines) {
  if (outcome.failure) lines.add("Failure", *outcome.failure);
  for (const Difference& difference : outcome.differences)
    lines.add(difference.is_tolerated ? "Rounding" : "Difference", difference_text(difference));
}

template <class Figure, class Format>
void add_resource(const char* heading, const Replayed& replayed,
                  std::optional<Figure> KernelResources::*member, const Format& format,
                  Lines& lines) {
  const auto& before = replayed.baseline.resources.*member;
  const auto& now = replayed.outcome().resources.*member;
  if (!now) return;
  const bool has_both = replayed.changed && before;
  lines.add(heading, !has_both       ? format(*now)
                     : before == now ? format(*now) + ", as before"
                                     : fmt::format("{}, from {}", format(*now), format(*before)));
}

void add_times(const Replayed& replayed, Lines& lines) {
  const Outcome& outcome = replayed.outcome();
  const auto median = median_of(outcome.times_ns);
  if (!median) return;
  std::string text = fmt::format("{}, the median of {} launches", format_duration(*median),
                                 outcome.times_ns.size());
  if (const auto before = median_of(outcome.baseline_times_ns)) {
    text += fmt::format("; {} without the change", format_duration(*before));
  } else if (const auto own =
                 replayed.recorded_ns ? replayed.recorded_ns : replayed.launch.duration_ns) {
    const std::string& device = replayed.launch.device.name;
    text += fmt::format("; {} {}{}", format_duration(*own),
                        replayed.recorded_ns ? "in the recording" : "when captured",
                        device == replayed.device ? "" : ", on " + device);
  }
  lines.add("Time", text);
  if (const auto ratio = outcome.ratio())
    lines.add("Change",
              ratio_text(*ratio) +
                  (outcome.verdict == Verdict::different ? ", but its result is wrong" : ""));
}

std::string place_text(const FaultPlace& place) {
  std::string text = place.line ? fmt::format("line {}", *place.line) : "an unknown line";
  if (!place.file.empty()) text += " of " + place.file;
  if (!place.work_item.empty())
    text += fmt::format(", work-item ({})", fmt::join(place.work_item, ", "));
  return place.code.empty() ? text : fmt::format("{}: {}", text, place.code);
}

void add_check(const Check& check, std::optional<std::uint64_t> ns, Lines& lines) {
  const bool is_whole = check.groups_run == check.groups;
  const std::string extent =
      check.groups == 0 ? "the part that ran before Oclgrind stopped"
      : is_whole
          ? fmt::format("all {} work-groups", check.groups)
          : fmt::format("the first and the last of {} work-groups; a longer --timeout may run all",
                        check.groups);
  lines.add("Check", fmt::format("{} in {}", check.faults.empty() ? "no fault" : "faults", extent));
  for (const Fault& fault : check.faults) {
    lines.add("Fault", fault.count > 1 ? fmt::format("{}, {} times", fault.message, fault.count)
                                       : fault.message);
    for (const FaultPlace& place : fault.places) lines.add("", "  " + place_text(place));
  }
  if (check.groups == 0) return;

  const Operations& work = check.operations;
  const auto range = [&](double divisor) {
    const std::string fewest = fmt::format("{:.4g}", work.fewest_flops / divisor);
    return work.most_flops == work.fewest_flops
               ? fewest
               : fmt::format("{} to {:.4g}", fewest, work.most_flops / divisor);
  };
  lines.add("Work", fmt::format("{} FLOP; {} read and {} written{}", range(1),
                                format_bytes(static_cast<std::uint64_t>(work.bytes_read)),
                                format_bytes(static_cast<std::uint64_t>(work.bytes_written)),
                                is_whole ? "" : ", scaled from those two groups"));
  if (!work.uncounted.empty()) lines.add("", "without the bytes of " + join(work.uncounted, ", "));
  if (ns.value_or(0) == 0) return;
  const auto time = static_cast<double>(*ns);
  lines.add("Achieved", fmt::format("{} GFLOP/s; {:.4g} GB/s requested, some of it from caches",
                                    range(time), (work.bytes_read + work.bytes_written) / time));
}

}  // namespace

std::string difference_text(const Difference& difference) {
  std::string text =
      fmt::format("{}: {} of {} elements of type {}; the first is [{}], {} for {}; ",
                  difference.label, difference.count, difference.elements, difference.type,
                  difference.first_index, difference.first_found, difference.first_expected);
  if (!difference.largest_error) return text + "one is infinite or NaN on one side";
  text += fmt::format("the largest error is {:.6g}", *difference.largest_error);
  const auto relative = difference.largest_relative_error;
  return relative ? fmt::format("{}, or {:.2g} in relative terms", text, *relative) : text;
}

std::string ratio_text(const Ratio& ratio) {
  if (ratio.high < 1)
    return fmt::format("{:.2f} times as fast ({:.2f} to {:.2f})", 1 / ratio.value, 1 / ratio.high,
                       1 / ratio.low);
  const std::string times =
      fmt::format("{:.2f} times as long ({:.2f} to {:.2f})", ratio.value, ratio.low, ratio.high);
  return ratio.low > 1 ? times : "no clear difference: " + times;
}

std::string replay_text(const Replayed& replayed) {
  const capture::Launch& launch = replayed.launch;
  const Outcome& outcome = replayed.outcome();
  Lines lines;
  lines.add("Capture", fs::proximate(replayed.folder).native());
  if (!replayed.device.empty()) lines.add("Device", replayed.device);
  const bool is_regrouped = replayed.changed && replayed.changed_local != launch.shape.local;
  lines.add("Shape",
            fmt::format("{} in {}{}", oclze::to_string(launch.shape.global),
                        is_regrouped ? groups_text(replayed.changed_local) + ", from " : "",
                        groups_text(launch.shape.local)));
  add_findings(outcome, lines);
  add_times(replayed, lines);
  const auto number = [](std::uint32_t value) { return std::to_string(value); };
  add_resource("Registers", replayed, &KernelResources::registers, number, lines);
  add_resource("Spills", replayed, &KernelResources::spill_bytes, format_bytes, lines);
  if (replayed.check && *replayed.check)
    add_check(**replayed.check, median_of(outcome.times_ns), lines);
  if (replayed.check && !*replayed.check)
    lines.add("Check", "it could not run: " + replayed.check->error().message);
  for (const std::string& part : launch.missing) lines.add("Not held", part);
  if (replayed.changed && replayed.baseline.verdict != Verdict::identical) {
    lines.add("Unchanged", verdict_text(replayed.baseline) + ", against the captured outputs");
    add_findings(replayed.baseline, lines);
  }
  for (const std::string& note : replayed.baseline.notes) lines.add("Note", note);
  for (const std::string& note : replayed.changed.value_or(Outcome()).notes)
    lines.add("Note", note);
  return fmt::format(
      "{}, launch {}{}: {}\n{}", printable(ShortNames({launch.kernel}).of(launch.kernel)),
      launch.number, replayed.changed ? ", changed" : "",
      verdict_text(outcome) + (replayed.has_faults() ? ", with faults" : ""), lines.text());
}

}  // namespace oclze::replay
