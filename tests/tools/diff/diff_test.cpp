#include "diff/diff.hpp"

#include <algorithm>
#include <random>

#include "support/results.hpp"

namespace oclze::test {
namespace {

using inspect::Kernel;

Kernel kernel(const char* name, const char* options, std::optional<std::uint64_t> spill = 0,
              std::uint64_t source = 1) {
  return {.symbol = name,
          .target = "dg2",
          .resources = {.spill_bytes = spill},
          .options = options,
          .source = source};
}

TEST(Matching, GoesByNameAndOptionsInAnyOrder) {
  inspect::Kernels before{kernel("k", "-DA -DN=1"), kernel("k", "-DB -DN=1", 64),
                          kernel("k", "-DC", 0, 7), kernel("k", "-DC", 32, 8), kernel("gone", "")};
  inspect::Kernels after{kernel("k", " -DA  -DN=1"), kernel("k", "-DB -DN=2", 64),
                         kernel("k", "-DC", 0, 7), kernel("k", "-DC", 32, 9), kernel("fresh", "")};
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    std::ranges::shuffle(before, random);
    std::ranges::shuffle(after, random);
    diff::Diff diff{diff::match(before, after)};
    EXPECT_EQ(diff_text(diff),
              "+ fresh on dg2\n- gone on dg2\n~ k on dg2\n    source: changed\n"
              "~ k on dg2\n    options: '-DB -DN=1' -> '-DB -DN=2'\n\n"
              "Kernels: 1 added, 1 removed, 2 changed, 2 unchanged\n");
    EXPECT_THAT(diff::Gates{true}.check(diff), IsEmpty());
  }
}

TEST(Matching, PairsATunersThousandsOfChangedBuilds) {
  inspect::Kernels before;
  inspect::Kernels after;
  for (int i = 0; i < 2000; ++i) {
    before.push_back(kernel("k", ("-DN=" + std::to_string(i)).c_str(), i, 1));
    after.push_back(kernel("k", ("-DN=" + std::to_string(i)).c_str(), i, 2));
  }
  const auto pairs = diff::match(before, after);
  EXPECT_THAT(pairs, SizeIs(2000));
  for (const auto& pair : pairs) ASSERT_THAT(pair.changes(), ElementsAre("source"));
}

TEST(Gates, SpillsTripWhenTheyGrowOrArriveAndUnknownOnesAreSaid) {
  diff::Diff diff{
      diff::match({kernel("less", "", 64), kernel("more", "", 64)},
                  {kernel("less", "", 32), kernel("more", "", 65), kernel("new", "", 1)})};
  EXPECT_THAT(diff::Gates{true}.check(diff),
              ElementsAre("more spills 65 bytes on dg2, up from 64", "new spills 1 bytes on dg2"));
  diff::Diff unknown{diff::match({kernel("k", "")}, {kernel("k", "", std::nullopt)})};
  EXPECT_THAT(diff::Gates{true}.check(unknown), ElementsAre(HasSubstr("only the old side")));
  EXPECT_THAT(unknown.notes, ElementsAre(HasSubstr("no longer known")));
  diff::Diff on_cpu{diff::match({kernel("k", "", std::nullopt)}, {kernel("k", "", std::nullopt)})};
  EXPECT_THAT(diff::Gates{true}.check(on_cpu), ElementsAre(HasSubstr("nothing to go by")));
  diff::Diff unsure{diff::match({kernel("k", "", std::nullopt)}, {kernel("k", "", 8)})};
  unsure.more_builds_fail = true;
  EXPECT_THAT(diff::Gates{true}.check(unsure),
              ElementsAre(HasSubstr("more builds fail"), HasSubstr("before is not known")));
}

TEST(Gates, AreTakenAsPeopleTypeThem) {
  for (const char* text : {"time:2.5", " Time: 2.5 % ", "time:2.5%"}) {
    diff::Gates gates;
    must(gates.add(text));
    EXPECT_EQ(gates.time_percent, 2.5);
  }
  diff::Gates total;
  must(total.add("Total : 5%"));
  EXPECT_EQ(total.total_percent, 5);
  for (const char* text :
       {"", "total", "time", "time:", "time:2,5", "time:-1", "time:nan", "spill"}) {
    EXPECT_FALSE(diff::Gates().add(text)) << text;
  }
}

}  // namespace
}  // namespace oclze::test
