#include "base/build_options.hpp"

#include "base/launch_shape.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(BuildOptions, ALaterDefinitionReplacesAnEarlierOneAndQuotesStay) {
  EXPECT_EQ(with_options(R"(-D N=1 -DNN=2 -I "a b" -DS='x -DN y' -w)", " -DN=4 "),
            R"(-DNN=2 -I "a b" -DS='x -DN y' -w -DN=4)");
}

TEST(LocalSize, AsPeopleTypeIt) {
  for (const char* typed : {"16x8", "16X8", " 16, 8 ", "16 x 8", "16\u00d78", "16*8"})
    EXPECT_EQ(to_string(must(parse_range(typed))), "16x8") << typed;
  for (const char* typed : {"", "0", "-4", "1x2x3x4", "16.5", "big"})
    EXPECT_FALSE(parse_range(typed)) << typed;
  EXPECT_EQ(to_string(must(fit_local(16, Range(64, 64)))), "16x1");
  EXPECT_FALSE(fit_local(Range(4, 4), 64));
}

}  // namespace
}  // namespace oclze::test
