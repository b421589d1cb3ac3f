#pragma once

#include "recording/explain/habits.hpp"
#include "recording/explain/wall.hpp"
#include "recording/summary.hpp"

namespace oclze::recording {

struct Finding {
  std::string_view rule;
  /// Gives the evidence, and what to try.
  std::string message;
  /// The most by which that could cut the elapsed time.
  std::uint64_t saving_ns = 0;
};

/// Gives the few findings that could save most, and none that could save little. The summary has a
/// row for each variant.
std::vector<Finding> findings_of(const Habits& habits, const Summary& summary, const Wall& wall);

}  // namespace oclze::recording
