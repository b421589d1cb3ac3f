#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

namespace oclze::trace {

/// A number that changes in place, so that no checksum can cover it. It is stored times an odd
/// constant, which keeps an addition atomic and turns a flipped bit into a value out of range.
class GuardedWord {
 public:
  static constexpr std::uint64_t largest = (1ULL << 48) - 1;

  constexpr GuardedWord() = default;
  constexpr explicit GuardedWord(std::uint64_t value) : stored_(value * factor) {}

  /// Gives nothing if the word is damaged.
  std::optional<std::uint64_t> value() const {
    const std::uint64_t value = __atomic_load_n(&stored_, __ATOMIC_RELAXED) * inverse;
    return value <= largest ? std::optional(value) : std::nullopt;
  }

  void set(std::uint64_t value) { std::atomic_ref(stored_).store(value * factor); }
  /// Gives the new value.
  std::uint64_t add(std::uint64_t amount) {
    return std::atomic_ref(stored_).fetch_add(amount * factor) * inverse + amount;
  }
  void subtract(std::uint64_t amount) { add(0 - amount); }

 private:
  static constexpr std::uint64_t factor = 0x9E3779B97F4A7C15;
  static constexpr std::uint64_t inverse = 0xF1DE83E19937733D;
  static_assert(factor * inverse == 1);

  std::uint64_t stored_ = 0;
};

}  // namespace oclze::trace
