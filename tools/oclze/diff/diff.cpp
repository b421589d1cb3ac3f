#include "diff/diff.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "trace/folder.hpp"

namespace oclze::diff {

Result<Diff> compare(const fs::path& before, const fs::path& after,
                     const inspect::Request& request) {
  auto was = OCLZE_TRY(inspect::inspect(before, request));
  auto is = OCLZE_TRY(inspect::inspect(after, request));
  for (auto& note : is.notes) was.note(std::move(note));
  Diff result{.kernels = match(std::move(was.kernels), std::move(is.kernels)),
              .notes = std::move(was.notes),
              .incomplete = was.incomplete || is.incomplete,
              .more_builds_fail = is.failed_builds > was.failed_builds};
  if (!trace::check_recording(before) || !trace::check_recording(after)) return result;

  const Times old_times = OCLZE_TRY(read_times(before));
  for (const auto& [symbol, times] : OCLZE_TRY(read_times(after))) {
    const auto found = old_times.find(symbol);
    if (found != old_times.end()) result.times[symbol] = compare_times(found->second, times);
  }
  return result;
}

}  // namespace oclze::diff
