#include "profile/clock.hpp"

#include "support/property.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

auto fields(const Timestamps& times) {
  return std::array{times.queued_ns, times.submit_ns, times.start_ns, times.end_ns};
}

TEST(ClockOffset, SettlesOnTheTightestBracket) {
  ClockOffset offset;  // In truth the device is 5000 ahead.
  offset.observe(6090, {1000, 1100});
  offset.observe(7001, {2000, 2002});
  offset.observe(8090, {3000, 3100});
  EXPECT_EQ(offset.to_host({9000, 9000, 9000, 9000}).start_ns, 3999U);
}

TEST(ClockOffset, ClampsInsteadOfWrapping) {
  ClockOffset offset;
  offset.observe(1000, {10, 10});
  // START is a little before SUBMIT, and QUEUED is before the host's clock began.
  EXPECT_THAT(fields(offset.to_host({5, 1105, 1100, 1100})), ElementsAre(0, 110, 110, 110));
  EXPECT_THAT(fields(offset.to_host({0, 0, 1100, 1200})), ElementsAre(110, 110, 110, 210));
}

TEST(ClockOffset, AnyTimesComeOutInOrderWithTheirDuration) {
  EXPECT_PROPERTY([](std::array<std::uint64_t, 6> n) {
    ClockOffset offset;
    offset.observe(n[0], {n[1], n[1]});
    const auto [start, end] = std::minmax(n[4], n[5]);
    const Timestamps host = offset.to_host({n[2], n[3], start, end});
    RC_ASSERT(std::ranges::is_sorted(fields(host)));
    RC_ASSERT(host.end_ns - host.start_ns == end - start);
  });
}

TEST(ClockOffset, FollowsDriftToWithinTheLatestBracket) {
  EXPECT_PROPERTY([] {
    const std::uint64_t device_epoch = any_in(1, 1ULL << 62);
    const std::uint64_t ticks_per_million = any_in(999'800, 1'000'200);
    ClockOffset offset;
    for (std::uint64_t host = 1'000'000; host < 50'000'000'000; host += 1'000'000'000) {
      const std::uint64_t device = device_epoch + host / 1'000'000 * ticks_per_million;
      const Bracket bracket{host - any_in(0, 5000), host + any_in(0, 5000)};
      offset.observe(device, bracket);
      const std::uint64_t placed = offset.to_host({device, device, device, device}).start_ns;
      RC_ASSERT(placed >= bracket.before_ns && placed <= bracket.after_ns);
    }
  });
}

}  // namespace
}  // namespace oclze::test
