#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <unordered_map>

#include <oclze/launch_shape.hpp>

#include "base/pick.hpp"

namespace oclze {

/// Launches of one kernel are alike if their numbers of work-items have the same leading bit.
std::uint8_t size_class_of(const std::optional<LaunchShape>& shape);

struct Draw {
  Pick pick = Pick::certain;
  std::uint8_t size_class = 0;
  /// In a linked profiler, this tells a kernel's program from those of its namesakes. A launch for
  /// which it is unknown takes no part in finding cold launches.
  std::optional<std::uint64_t> program = 0;
};

/// Chooses the launches to time: the first few that are alike, and then each with a chance of one
/// in N. No choice depends on another, so no pattern of launches can keep step with them.
class Sampler {
 public:
  static constexpr std::uint8_t first_launches = 16;

  /// By default each has its own seed, so that threads, ranks and runs do not share their errors.
  explicit Sampler(std::uint32_t one_in, std::uint64_t seed = new_seed());

  /// `kernel` is a hash of its name or its variant.
  Draw draw(std::uint64_t kernel, std::uint8_t size_class);
  /// Makes the next launches the first again.
  void forget() { seen_.clear(); }

 private:
  static std::uint64_t new_seed();

  std::uint64_t next_gap();

  std::uint32_t one_in_;
  std::mt19937_64 random_;
  /// How many to pass over before the next is drawn.
  std::uint64_t gap_;
  std::unordered_map<std::uint64_t, std::uint8_t> seen_;
};

}  // namespace oclze
