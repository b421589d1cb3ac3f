#pragma once

#include "tune/hottest.hpp"
#include "tune/search.hpp"

namespace oclze::tune {

struct Job {
  fs::path output;
  replay::Setup setup;
  Allowances allowances;
  std::chrono::seconds budget{};
  std::function<bool()> is_interrupted;
  /// Takes the results, for stdout.
  std::function<void(std::string_view text)> print;
  /// Takes the progress, for stderr.
  Tell tell;
};

/// Searches each capture for its share of the budget. The output is written again after each win,
/// and at the end.
Result<void> tune(const std::vector<fs::path>& captures, const Job& job);

}  // namespace oclze::tune
