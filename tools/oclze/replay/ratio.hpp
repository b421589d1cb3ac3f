#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace oclze::replay {

/// Six pairs are the fewest that give an interval.
inline constexpr std::size_t fewest_pairs = 6;

/// The median of the ratios of paired times, and an interval that holds the true median at least 19
/// times in 20. It assumes nothing about their distribution.
struct Ratio {
  double value = 1;
  double low = 0;
  double high = 0;
};

/// Divides each of `changed` by the time of `baseline` that was taken next to it.
std::optional<Ratio> ratio_of(const std::vector<std::uint64_t>& changed,
                              const std::vector<std::uint64_t>& baseline);

std::optional<std::uint64_t> median_of(std::vector<std::uint64_t> times);

}  // namespace oclze::replay
