#pragma once

#include <map>

#include "recording/summary.hpp"
#include "recording/walk.hpp"

namespace oclze::recording {

/// A hardware metric over the launches of a kernel from one program.
struct MetricTotals {
  std::string kernel;
  std::string name;
  std::string units;
  std::uint64_t launches = 0;
  double sum = 0;
  double least = 0;
  double most = 0;

  double mean() const { return sum / static_cast<double>(launches); }
};

class MetricCounter final : public Listener {
 public:
  void on_event(std::uint32_t thread, const trace::Event& event) override;
  /// Gives them in the order of the summary's kernels.
  std::vector<MetricTotals> finish(const Summary& summary) &&;

 private:
  /// The metrics go by their kernel's symbol and input, and then by their name.
  std::map<std::pair<std::string, std::uint64_t>, std::map<std::string, MetricTotals>> metrics_;
};

}  // namespace oclze::recording
