#pragma once

#include "recording/explain/changes.hpp"
#include "recording/explain/failures.hpp"
#include "recording/explain/findings.hpp"
#include "recording/explain/memory.hpp"
#include "recording/explain/metrics.hpp"
#include "recording/explain/ranges.hpp"
#include "recording/explain/wall_builder.hpp"

namespace oclze::recording {

/// What is known about a whole run, beside its commands' rows.
struct Explanation {
  Wall wall;
  std::vector<Finding> findings;
  std::vector<FailedCalls> failures;
  std::optional<MemoryUse> memory;
  std::vector<RangeTotals> ranges;
  std::vector<MetricTotals> metrics;
  std::vector<ChangeTotals> changes;
};

/// Has the listeners that compute an Explanation.
class Explainer {
 public:
  /// The catalogue must be on the same walk.
  Explainer(const trace::Recording& recording, Catalogue& catalogue)
      : origins_(origins_of(recording.processes)), ranges_(catalogue), habits_(catalogue) {}

  std::vector<Listener*> listeners() {
    return {&wall_, &failures_, &memory_, &ranges_, &metrics_, &changes_, &habits_};
  }

  /// The summary is that of the plain grouping, from the same walk.
  Explanation finish(const Summary& summary) && {
    Wall wall = std::move(wall_).finish(summary);
    return {wall,
            findings_of(habits_.habits(), summary, wall),
            std::move(failures_).finish(),
            std::move(memory_).finish(wall.elapsed_ns),
            std::move(ranges_).finish(summary),
            std::move(metrics_).finish(summary),
            std::move(changes_).finish(summary)};
  }

 private:
  Origins origins_;
  WallBuilder wall_{origins_};
  FailureCounter failures_{origins_};
  MemoryTracker memory_{origins_};
  RangeCounter ranges_;
  MetricCounter metrics_;
  ChangeCounter changes_;
  HabitWatcher habits_;
};

}  // namespace oclze::recording
