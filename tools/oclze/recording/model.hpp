#pragma once

#include <map>
#include <optional>
#include <vector>

#include "recording/summary.hpp"
#include "recording/timeline.hpp"

namespace oclze::recording {

/// Says which parts of the model a command will use. Only those are computed.
struct Needs {
  struct Slices {
    /// The slices refer to the rows of this grouping.
    Grouping grouping;
    std::size_t most;
  };

  std::vector<Grouping> summaries;
  std::optional<Slices> timeline;
  /// Gives each summary the explanation of the run. That costs a sort of all commands.
  bool explanation = false;
};

/// What is known about a recording. All parts come from one reading, so they agree with each other
/// even while the program is still running.
struct Model {
  std::map<Grouping, Summary> summaries;
  Timeline timeline;

  /// The grouping must have been among the needs.
  const Summary& summary(Grouping grouping) const { return summaries.at(grouping); }
};

/// Reads each of the recording's files once, or twice for rows by shape.
Result<Model> read_model(const fs::path& folder, const Needs& needs);

/// Reads a model that has only one summary, and gives that.
Result<Summary> summarize(const fs::path& folder, Grouping grouping = {});
/// Does the same, with the explanation.
Result<Summary> explain(const fs::path& folder, Grouping grouping = {});

}  // namespace oclze::recording
