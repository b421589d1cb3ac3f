#pragma once

#include "tune/candidates.hpp"
#include "tuning/file.hpp"

namespace oclze::tune {

using Clock = std::chrono::steady_clock;

/// What a search of one captured launch came to.
struct Finding {
  std::string device;
  /// Is set if a candidate has won, along with the ratio of its second measurement.
  std::optional<tuning::Shape> winner;
  replay::Ratio ratio;
  std::size_t tried = 0;
  std::size_t planned = 0;
  /// The deadline or an interruption came before the last candidate.
  bool was_cut_short = false;
  /// Has each candidate that failed or gave a wrong result, and how.
  std::vector<std::pair<std::string, std::string>> skipped;
  /// Says what was not searched, and why.
  std::vector<std::string> notes;
};

struct SearchLimits {
  /// No new candidate is begun after this, or once `is_interrupted` gives true. The leaders so far
  /// are still measured a second time.
  Clock::time_point deadline;
  std::function<bool()> is_interrupted;
};

/// Is told of the search after each candidate, with the best ratio so far.
using Progress = std::function<void(const Finding& so_far, double best_ratio)>;

Finding search(const replay::Capture& capture, const replay::Setup& setup,
               const Allowances& allowances, const SearchLimits& limits, const Progress& progress);

}  // namespace oclze::tune
