#pragma once

#include <map>

#include "recording/summary.hpp"
#include "recording/walk.hpp"

namespace oclze::recording {

/// What became of one change that the layers were asked to make.
struct ChangeTotals {
  /// Is empty for a change to all builds.
  std::string kernel;
  std::string description;
  /// Counts launches, or else builds.
  std::uint64_t applied = 0;
  /// Says why it was never applied, or not to every build.
  std::optional<std::string> left_out;
  /// The user must not take the run for one with this change.
  std::optional<std::string> failure;
  bool is_required = false;
};

class ChangeCounter final : public Listener {
 public:
  void on_event(std::uint32_t thread, const trace::Event& event) override;

  /// Gives them in the order in which they were asked for.
  std::vector<ChangeTotals> finish(const Summary& summary) &&;

 private:
  std::map<std::uint64_t, ChangeTotals> by_id_;
  std::vector<std::uint64_t> order_;
};

}  // namespace oclze::recording
