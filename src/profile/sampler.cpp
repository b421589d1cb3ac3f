#include "profile/sampler.hpp"
#include <unistd.h>

#include <bit>

#include <oclze/profile_record.hpp>

#include "base/hash.hpp"

namespace oclze {
namespace {

/// For programs that never stop making kernels. Forgetting one only has it timed more.
constexpr std::size_t most_remembered = 1 << 15;

}  // namespace

std::uint8_t size_class_of(const std::optional<LaunchShape>& shape) {
  if (!shape) return 0;
  const Range& global = shape->global;
  return static_cast<std::uint8_t>(std::bit_width(global[0] * global[1] * global[2]));
}

std::uint64_t Sampler::new_seed() {
  return Hasher().add_number(host_time_ns()).add_number(static_cast<unsigned>(gettid())).value();
}

Sampler::Sampler(std::uint32_t one_in, std::uint64_t seed)
    : one_in_(one_in), random_(seed), gap_(next_gap()) {}

/// Geometric gaps are the same as a throw of the dice for every launch.
std::uint64_t Sampler::next_gap() {
  return one_in_ > 1 ? std::geometric_distribution<std::uint64_t>(1.0 / one_in_)(random_) : 0;
}

Draw Sampler::draw(std::uint64_t kernel, std::uint8_t size_class) {
  if (one_in_ <= 1) return {};
  if (seen_.size() >= most_remembered) forget();
  if (std::uint8_t& seen = seen_[kernel + size_class]; seen < first_launches) {
    return {seen++ == 0 ? Pick::certain : Pick::early, size_class};
  }
  if (gap_-- > 0) return {Pick::passed_over, size_class};
  gap_ = next_gap();
  return {Pick::drawn, size_class};
}

}  // namespace oclze
