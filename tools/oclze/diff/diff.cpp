#include "diff/diff.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "trace/folder.hpp"

namespace oclze::diff {
namespace {

struct Side {
  inspect::Inspection inspection;
  Times times;
};

Result<Side> read_side(const fs::path& path, const inspect::Request& request, bool with_times) {
  if (!with_times) return Side{OCLZE_TRY(inspect::inspect(path, request))};
  recording::Needs needs{inspect::needed_summaries()};
  std::ranges::copy(summaries_for_times(), std::back_inserter(needs.summaries));
  const auto model = OCLZE_TRY(recording::read_model(path, needs));
  auto inspection = OCLZE_TRY(inspect::inspect(path, request, &model));
  return Side{std::move(inspection), times_of(model)};
}

}  // namespace

Result<Diff> compare(const fs::path& before, const fs::path& after,
                     const inspect::Request& request) {
  const bool with_times = trace::check_recording(before) && trace::check_recording(after);
  auto [was, old_times] = OCLZE_TRY(read_side(before, request, with_times));
  auto [is, new_times] = OCLZE_TRY(read_side(after, request, with_times));
  for (auto& note : is.notes) was.note(std::move(note));
  Diff result{.kernels = match(std::move(was.kernels), std::move(is.kernels)),
              .notes = std::move(was.notes),
              .incomplete = was.incomplete || is.incomplete,
              .more_builds_fail = is.failed_builds > was.failed_builds};
  for (const auto& [symbol, times] : new_times) {
    const auto found = old_times.find(symbol);
    if (found != old_times.end()) result.times[symbol] = compare_times(found->second, times);
  }
  return result;
}

}  // namespace oclze::diff
