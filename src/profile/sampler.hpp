#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <oclze/launch_shape.hpp>
#include <oclze/profiler.hpp>

#include "base/key_table.hpp"
#include "base/pick.hpp"

namespace oclze {

/// Launches of one kernel are alike if their numbers of work-items have the same leading bit.
inline std::uint8_t size_class_of(std::size_t items) {
  return static_cast<std::uint8_t>(std::bit_width(items));
}
inline std::uint8_t size_class_of(const LaunchShape& shape) {
  return size_class_of(shape.global[0] * shape.global[1] * shape.global[2]);
}

/// Chooses one thread's launches to time: the first few that are alike, and then each by chance. No
/// throw depends on another, so no pattern of launches can keep step with them.
class Sampler {
 public:
  static constexpr std::uint8_t first_launches = 16;

  /// `one_in` may be `sample_auto`. By default each sampler has its own seed, so that threads,
  /// ranks and runs do not share their errors.
  explicit Sampler(std::uint32_t one_in, std::uint64_t seed = new_seed());

  /// Gives how many timed commands should gather before they are polled, if `usual` would without
  /// sampling. Automatic sampling times every launch until it has seen some durations.
  static std::size_t batch_under(std::uint32_t one_in, std::size_t usual);
  /// Tells the samplers of all threads how long a launch took.
  static void learn(std::uint32_t ticket, std::uint64_t duration_ns);

  /// `kernel` is a hash of its name or its variant.
  Draw draw(std::uint64_t kernel, std::uint8_t size_class);
  /// `tick_ns` is host_tick_ns().
  Draw draw_by_length(std::uint64_t kernel, std::uint8_t size_class, std::uint64_t tick_ns);

 private:
  static constexpr std::uint8_t highest_level = 10;

  /// The launches of one kernel in one size class.
  struct Alike {
    bool has_launched = false;
    std::uint8_t level = 0;
    std::array<std::uint8_t, highest_level + 1> early_by_level{};
  };

  static std::uint64_t new_seed();
  Pick throw_dice(std::uint8_t& early, std::uint64_t limit);

  std::uint32_t one_in_;
  std::uint64_t limit_;
  std::uint64_t random_;
  /// The launches that were timed so far have used up the host's time until then.
  std::uint64_t paid_until_ns_ = 0;
  KeyTable<Alike, 1 << 15> seen_;
};

}  // namespace oclze
