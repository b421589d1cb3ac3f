#include <algorithm>

#include "base/error.hpp"
#include "base/kernel_names.hpp"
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
  for (const auto& [before, after] : diff.kernels) {
    any_was_known = any_was_known || (before && before->resources.spill_bytes);
    if (!after) continue;
    const auto was = before ? before->resources.spill_bytes : std::optional<std::uint64_t>(0);
    const auto is = after->resources.spill_bytes;
    if (before && was && !is)
      diff.notes.push_back(fmt::format("the spills of {} are no longer known", title_of(*after)));
    any_known = any_known || is;
    if (is.value_or(0) <= was.value_or(0)) continue;
    const std::string history = !was       ? ", and whether it did before is not known"
                                : *was > 0 ? fmt::format(", up from {}", *was)
                                           : "";
    tripped.push_back(fmt::format("{} spills {} bytes on {}{}", demangled(after->symbol), *is,
                                  after->target.value_or("its target"), history));
  }
  if (!any_known && any_was_known) {
    tripped.emplace_back(
        "only the old side has figures for spills; was the new one made with --dump, for the same "
        "GPU?");
  } else if (!any_known) {
    diff.notes.emplace_back(
        "--fail-on spills checked nothing: spills are known only from a GPU's builds, as with "
        "--dump --simulate dg2");
  }
}

void check_times(Diff& diff, double percent, std::vector<std::string>& tripped) {
  bool any_known = false;
  for (const auto& [symbol, change] : diff.times) {
    any_known = any_known || change.verdict != TimeChange::Verdict::too_few;
    if (change.verdict == TimeChange::Verdict::slower && change.percent() > percent) {
      tripped.push_back(fmt::format("{} is {:.1f}% slower", demangled(symbol), change.percent()));
    }
  }
  if (!any_known) {
    diff.notes.push_back(fmt::format(
        "--fail-on time checked nothing: no kernel has {} timed launches in both recordings",
        fewest_timed));
  }
}

}  // namespace

Result<void> Gates::add(std::string_view text) {
  const std::string gate = to_lower(trim(text));
  if (gate == "spills") {
    spills = true;
    return {};
  }
  constexpr std::string_view prefix = "time:";
  if (gate.starts_with(prefix)) {
    std::string_view number = trim(std::string_view(gate).substr(prefix.size()));
    if (number.ends_with('%')) number = trim(number.substr(0, number.size() - 1));
    if (const auto percent = parse_number<double>(number); percent && *percent >= 0) {
      time_percent = std::min(*percent, time_percent.value_or(*percent));
      return {};
    }
  }
  return make_error(ErrorKind::invalid_argument,
                    "--fail-on takes 'spills' or a percentage as in 'time:2.5', not '{}'", text);
}

std::vector<std::string> Gates::check(Diff& diff) const {
  std::vector<std::string> tripped;
  if (spills) check_spills(diff, tripped);
  if (time_percent) check_times(diff, *time_percent, tripped);
  return tripped;
}

}  // namespace oclze::diff
