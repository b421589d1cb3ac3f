#include "base/units.hpp"

#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(Units, ThreeDigitsAtEveryBoundary) {
  EXPECT_EQ(format_duration(0), "0 ns");
  EXPECT_EQ(format_duration(999), "999 ns");
  EXPECT_EQ(format_duration(1000), "1.00 us");
  EXPECT_EQ(format_duration(99'960), "100 us");
  EXPECT_EQ(format_duration(999'600), "1.00 ms");
  EXPECT_EQ(format_duration(86'400'000'000'000), "86400 s");
  EXPECT_EQ(format_bytes(65536), "64.0 KiB");
}

}  // namespace
}  // namespace oclze::test
