#include "recording/costly_shapes.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/key.hpp"
#include "profile/distribution.hpp"

namespace oclze::recording {
namespace {

std::uint64_t key_of_shape(const trace::Site& site) {
  return Key().add_text(site.name).add_shape(*site.shape).value();
}

}  // namespace

CostlyShapes::CostlyShapes(const trace::Recording& recording, std::size_t most) {
  std::unordered_map<std::uint64_t, std::uint64_t> costs;
  const auto sink_for = [&](const trace::Site& site) -> trace::CommandSink {
    if (!site.shape || site.tile) return [](const trace::Command& /*has no row by shape*/) {};
    // A launch without a time counts as a nanosecond, so such shapes are ranked by their calls.
    return [&cost = costs[key_of_shape(site)]](const trace::Command& command) {
      const bool is_timed = command.state == trace::State::timed;
      cost = saturating_add(cost, is_timed ? command.times.end_ns - command.times.start_ns : 1);
    };
  };
  for (const trace::Process& process : recording.processes) read_commands(process, sink_for);
  if (costs.size() <= most) return;

  left_out_ = costs.size() - most;
  using Cost = std::pair<std::uint64_t, std::uint64_t>;
  std::vector<Cost> costliest(most);
  std::partial_sort_copy(costs.begin(), costs.end(), costliest.begin(), costliest.end(),
                         [](const Cost& a, const Cost& b) {
                           return std::tie(a.second, a.first) > std::tie(b.second, b.first);
                         });
  kept_.reserve(most);
  for (const auto& [key, cost] : costliest) kept_.push_back(key);
  std::ranges::sort(kept_);
}

bool CostlyShapes::keeps(const trace::Site& site) const {
  return left_out_ == 0 || !site.shape || std::ranges::binary_search(kept_, key_of_shape(site));
}

}  // namespace oclze::recording
