#include "profile/sampler.hpp"
#include <unistd.h>

#include <atomic>
#include <optional>

#include "base/key.hpp"
#include "profile/clock.hpp"

namespace oclze {
namespace {

/// In a stream of timed launches an event costs a GPU up to 10 µs, which is 1% of a launch this
/// long.
constexpr std::uint64_t hiding_ns = 1'000'000;
/// A lone event costs up to 30 µs, so one in this time costs under 0.5%.
constexpr std::uint64_t free_event_ns = 8'000'000;
constexpr std::uint64_t most_saved_ns = 32 * free_event_ns;

/// Each word has a ticket, above the recent mean duration of its launches. Tickets that share a
/// word displace each other, which only delays what their samplers learn.
constinit std::array<std::atomic<std::uint64_t>, 4096> lengths{};

std::atomic<std::uint64_t>& length_word(std::uint32_t ticket) {
  return lengths[(ticket >> 1) % lengths.size()];
}

std::optional<std::uint64_t> length_of(std::uint32_t ticket) {
  const std::uint64_t word = length_word(ticket).load(std::memory_order_relaxed);
  return word >> 32 == ticket ? std::optional(word & UINT32_MAX) : std::nullopt;
}

}  // namespace

std::uint64_t Sampler::new_seed() {
  return Key().add(host_time_ns()).add(static_cast<unsigned>(gettid())).value();
}

Sampler::Sampler(std::uint32_t one_in, std::uint64_t seed)
    : one_in_(one_in),
      limit_(UINT64_MAX / std::max(one_in, 1U)),
      random_(Key().add(seed).value()) {}

std::size_t Sampler::batch_under(std::uint32_t one_in, std::size_t usual) {
  return one_in == sample_auto ? std::min<std::size_t>(usual, std::size_t{2} * first_launches)
                               : usual;
}

void Sampler::learn(std::uint32_t ticket, std::uint64_t duration_ns) {
  const std::uint64_t ns = std::min<std::uint64_t>(duration_ns, UINT32_MAX);
  const std::uint64_t mean_ns = (7 * length_of(ticket).value_or(ns) + ns) / 8;
  length_word(ticket).store(std::uint64_t{ticket} << 32 | mean_ns, std::memory_order_relaxed);
}

Pick Sampler::throw_dice(std::uint8_t& early, std::uint64_t limit) {
  if (early < first_launches - 1) return ++early, Pick::early;
  return Key(++random_).add(0).add(0).value() < limit ? Pick::drawn : Pick::passed_over;
}

Draw Sampler::draw(std::uint64_t kernel, std::uint8_t size_class) {
  if (one_in_ <= 1) return {};
  if (one_in_ == sample_auto) return draw_by_length(kernel, size_class, host_tick_ns());
  Alike& alike = seen_[Key(kernel).add(size_class).value()];
  if (!std::exchange(alike.has_launched, true)) return {.size_class = size_class};
  return {.pick = throw_dice(alike.early_by_level[0], limit_), .size_class = size_class};
}

Draw Sampler::draw_by_length(std::uint64_t kernel, std::uint8_t size_class, std::uint64_t tick_ns) {
  const std::uint64_t key = Key(kernel).add(size_class).value();
  Alike& alike = seen_[key];
  // A first launch may be cold, so its duration is not learnt.
  if (!std::exchange(alike.has_launched, true)) return {.size_class = size_class};
  Draw draw{.size_class = size_class, .ticket = static_cast<std::uint32_t>(key >> 32) | 1};
  if (const auto ns = length_of(draw.ticket)) {
    // Each halving of the length halves the chance, so the events cost the same share of the time.
    alike.level = 0;
    while (*ns < hiding_ns && alike.level < highest_level && *ns << alike.level < free_event_ns / 2)
      ++alike.level;
  }
  if (alike.level == 0) return draw;

  // Spare time is spent before the dice are thrown, so that what they choose from stays unbiased.
  if (paid_until_ns_ + free_event_ns > tick_ns) {
    draw.level = alike.level;
    draw.pick = throw_dice(alike.early_by_level[alike.level], UINT64_MAX >> alike.level);
  }
  if (draw.pick == Pick::passed_over) return draw;
  const std::uint64_t earliest_ns = tick_ns - std::min(tick_ns, most_saved_ns);
  paid_until_ns_ = std::clamp(paid_until_ns_, earliest_ns, tick_ns + most_saved_ns) + free_event_ns;
  return draw;
}

}  // namespace oclze
