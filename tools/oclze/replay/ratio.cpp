#include "replay/ratio.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oclze::replay {
namespace {

/// Counts the ratios that can be dropped at each end. Each lies below the true median by an even
/// chance, so their number there is binomial.
std::size_t outliers_of(std::size_t count) {
  constexpr double tail = 0.025;
  double chance = std::pow(0.5, count);
  double below = chance;
  for (std::size_t dropped = 0;; ++dropped) {
    chance *= static_cast<double>(count - dropped) / static_cast<double>(dropped + 1);
    below += chance;
    if (below > tail || chance == 0) return dropped;
  }
}

}  // namespace

std::optional<Ratio> ratio_of(const std::vector<std::uint64_t>& changed,
                              const std::vector<std::uint64_t>& baseline) {
  std::vector<double> ratios(std::min(changed.size(), baseline.size()));
  if (ratios.size() < fewest_pairs) return std::nullopt;
  const auto positive = [](std::uint64_t ns) {
    return static_cast<double>(std::max<std::uint64_t>(ns, 1));
  };
  for (std::size_t i = 0; i < ratios.size(); ++i)
    ratios[i] = positive(changed[i]) / positive(baseline[i]);
  std::ranges::sort(ratios);
  const std::size_t last = ratios.size() - 1;
  const std::size_t dropped = outliers_of(ratios.size());
  return Ratio{std::sqrt(ratios[last / 2] * ratios[(last + 1) / 2]), ratios[dropped],
               ratios[last - dropped]};
}

std::optional<std::uint64_t> median_of(std::vector<std::uint64_t> times) {
  if (times.empty()) return std::nullopt;
  std::ranges::sort(times);
  return std::midpoint(times[(times.size() - 1) / 2], times[times.size() / 2]);
}

}  // namespace oclze::replay
