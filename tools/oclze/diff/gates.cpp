#include <algorithm>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "diff/diff.hpp"

namespace oclze::diff {
namespace {

void check_spills(Diff& diff, std::vector<std::string>& tripped) {
  if (diff.more_builds_fail)
    tripped.emplace_back("more builds fail than did, and their kernels cannot be checked");
  bool any_known = false;
  bool any_was_known = false;
  for (const Pair& pair : diff.kernels) {
    const auto& before = pair.before;
    const auto& after = pair.after;
    any_was_known = any_was_known || (before && before->resources.spill_bytes);
    if (!after) continue;
    const auto was = before ? before->resources.spill_bytes : std::optional<std::uint64_t>(0);
    const auto is = after->resources.spill_bytes;
    // The driver's own figure bounds the spills, where the code does not show them.
    const auto most = after->resources.driver_spill_bytes;
    if (!is && most > (before ? before->resources.driver_spill_bytes.value_or(0) : 0)) {
      tripped.push_back(
          fmt::format("the scratch memory of {} grew to {} bytes, and its code does not show how "
                      "much of that is spills",
                      title_of(*after), *most));
    } else if (before && was && !is && most > 0U) {
      tripped.push_back(
          fmt::format("{} now stores registers to scratch memory, and its code does not show how "
                      "many are spills",
                      title_of(*after)));
    } else if (before && was && !is) {
      diff.notes.push_back(fmt::format("the spills of {} are no longer known", title_of(*after)));
    }
    any_known = any_known || is || most;
    if (is.value_or(0) <= was.value_or(0)) continue;
    const std::string history = !was       ? ", and whether it did before is not known"
                                : *was > 0 ? fmt::format(", up from {}", *was)
                                           : "";
    tripped.push_back(fmt::format("{} spills {} bytes on {}{}", name_of(*after), *is,
                                  after->target.value_or("its target"), history));
  }
  if (!any_known && any_was_known) {
    tripped.emplace_back(
        "only the old side has figures for spills; was the new one made with --dump, for the same "
        "GPU?");
  } else if (!any_known) {
    tripped.emplace_back(
        "--fail-on spills has nothing to go by: spills are known only from a GPU's builds, as with "
        "--dump --simulate dg2");
  }
}

void check_times(Diff& diff, double percent, std::vector<std::string>& tripped) {
  std::size_t judged = 0;
  std::size_t launched = 0;
  for (const Pair& pair : diff.kernels) {
    launched += pair.after && pair.after->variant() != nullptr ? 1 : 0;
    if (!pair.time || pair.time->verdict == TimeChange::Verdict::too_few) continue;
    ++judged;
    if (pair.time->verdict == TimeChange::Verdict::slower && pair.time->percent() > percent)
      tripped.push_back(
          fmt::format("{} is {:.1f}% slower", name_of(*pair.after), pair.time->percent()));
  }
  if (judged == 0) {
    tripped.emplace_back(
        "--fail-on time has nothing to go by: no kernel has enough timed launches in both "
        "recordings");
  } else if (judged < launched) {
    diff.notes.push_back(
        fmt::format("--fail-on time did not judge {} of {} kernels, which are new or have too few "
                    "timed launches; --fail-on total covers those",
                    launched - judged, launched));
  }
}

void check_total(const Diff& diff, double percent, std::vector<std::string>& tripped) {
  if (!diff.total) {
    tripped.emplace_back(
        "--fail-on total has nothing to go by: it needs two recordings with device times");
    return;
  }
  TotalChange total = *diff.total;
  total.old_ns -= diff.old_warm_up_ns;
  if (total.percent() <= percent) return;
  const bool was_hidden = diff.total->percent() <= percent;
  tripped.push_back(fmt::format(
      "the total device time grew by {:.1f}%{}", (was_hidden ? total : *diff.total).percent(),
      was_hidden ? ", apart from cold launches that only the old run had" : ""));
}

}  // namespace

Result<void> Gates::add(std::string_view text) {
  const std::string gate = to_lower(trim(text));
  if (gate == "spills") {
    spills = true;
    return {};
  }
  const std::size_t colon = std::min(gate.find(':'), gate.size());
  const std::string_view kind = trim(std::string_view(gate).substr(0, colon));
  std::string_view number = trim(std::string_view(gate).substr(std::min(colon + 1, gate.size())));
  if (number.ends_with('%')) number = trim(number.substr(0, number.size() - 1));
  const auto percent = parse_number<double>(number);
  if ((kind == "time" || kind == "total") && percent >= 0) {
    auto& limit = kind == "time" ? time_percent : total_percent;
    limit = std::min(*percent, limit.value_or(*percent));
    return {};
  }
  return make_error(
      ErrorKind::invalid_argument,
      "--fail-on takes 'spills', or a percentage as in 'time:2.5' or 'total:5', not '{}'", text);
}

std::vector<std::string> Gates::check(Diff& diff) const {
  if (!spills && !time_percent && !total_percent) {
    diff.notes.insert(diff.notes.end(), diff.faults.begin(), diff.faults.end());
    return {};
  }
  std::vector<std::string> tripped = diff.faults;
  if (spills) check_spills(diff, tripped);
  if (diff.was_sampled_automatically && (time_percent || total_percent)) {
    tripped.emplace_back(
        "--sample auto passed over most of the new run's short launches, and any that became long "
        "may be among them; record it without sampling");
  }
  if (time_percent) check_times(diff, *time_percent, tripped);
  if (total_percent) check_total(diff, *total_percent, tripped);
  return tripped;
}

}  // namespace oclze::diff
