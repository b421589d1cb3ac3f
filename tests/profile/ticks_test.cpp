#include "profile/ticks.hpp"

#include "support/property.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

std::uint64_t wrapped(std::uint64_t ticks, std::uint32_t bits) {
  return bits == 64 ? ticks : ticks % (std::uint64_t{1} << bits);
}

TEST(Ticks, KnownCases) {
  EXPECT_EQ(ticks_between(0xFFFFFFF0, 0x10, 32), 32U);
  EXPECT_EQ(ticks_between(77, 77, 32), 0U);
  EXPECT_EQ(ticks_to_ns(3600ULL * 19'200'000, 19'200'000), 3'600'000'000'000U);
  EXPECT_EQ(ticks_to_ns(UINT64_MAX, 1), UINT64_MAX);
}

TEST(Ticks, AnyIntervalShorterThanAWrapIsRecovered) {
  EXPECT_PROPERTY([](std::uint64_t start, std::uint64_t length) {
    const auto bits = static_cast<std::uint32_t>(any_in(1, 65));
    length = wrapped(length, bits);
    RC_ASSERT(ticks_between(wrapped(start, bits), wrapped(start + length, bits), bits) == length);
  });
}

TEST(Ticks, WholeSecondsAreExactAndTheRestIsNearest) {
  EXPECT_PROPERTY([] {
    const std::uint64_t hertz = any_in(1, 2'000'000'000);
    const std::uint64_t seconds = any_in(0, 3'000'000'000);
    const std::uint64_t rest = any_in(0, hertz);
    RC_ASSERT(ticks_to_ns(seconds * hertz + rest, hertz) ==
              seconds * 1'000'000'000 + (2 * rest * 1'000'000'000 + hertz) / (2 * hertz));
  });
}

TEST(Ticks, ATimestampIsPlacedWhateverTheWidths) {
  EXPECT_PROPERTY([](std::uint64_t counter) {
    // At 1 GHz a tick is a nanosecond.
    const TimerInfo timer{1'000'000'000, static_cast<std::uint32_t>(any_in(32, 65)),
                          static_cast<std::uint32_t>(any_in(32, 65))};
    // The sample may have fewer bits than the driver states.
    const auto sample_bits = static_cast<std::uint32_t>(any_in(32, timer.valid_bits + 1));
    const TickSample sample{any_in(1ULL << 32, 1ULL << 62), wrapped(counter, sample_bits)};
    const std::uint64_t gap = any_in(0, 1ULL << 31);
    const auto stamp = [&](std::uint64_t ticks) { return wrapped(ticks, timer.kernel_valid_bits); };

    RC_ASSERT(host_time_after(sample, stamp(counter + gap), sample.host_ns + gap, timer) ==
              sample.host_ns + gap);
    RC_ASSERT(host_time_before(sample, stamp(counter - gap), timer) == sample.host_ns - gap);
    RC_ASSERT(host_time_after(sample, stamp(counter - any_in(1, 1000)), sample.host_ns + 5000,
                              timer) == sample.host_ns);
  });
}

}  // namespace
}  // namespace oclze::test
