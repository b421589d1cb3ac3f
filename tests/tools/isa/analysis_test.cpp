#include "isa/analysis.hpp"

#include <gmock/gmock.h>

namespace oclze::isa {
namespace {

using testing::ElementsAre;

std::vector<std::uint32_t> live_in(std::string_view text) {
  std::vector<std::uint32_t> counts;
  for (const Step& step : analyse(parse_listing(text), {}).steps)
    counts.push_back(step.live_registers);
  return counts;
}

TEST(Liveness, AValueLivesFromItsWriteToItsLastRead) {
  EXPECT_THAT(live_in(R"(
// d:{r2:2}
/* [0000]  */ mov (16|M0) r2.0<1>:f 1.0:f
// d:{r4[0-15]}
/* [0010]  */ mov (4|M0) r4.0<1>:f 1.0:f
// d:{r4[16-31]}
// s0:{r2:2}
/* [0020]  */ mov (4|M0) r4.4<1>:f r2.0<4;1,0>:f
// s0:{r4}, s1:{r0}
/* [0030]  */ send.ts (8|M0) null r4 r0 0x0 0x0 {EOT}
)"),
              ElementsAre(3, 4, 4, 2));
}

TEST(Liveness, ALoopKeepsWhatItsNextRoundReads) {
  const std::string_view text = R"(
// d:{r2}
/* [0000]  */ mov (8|M0) r2.0<1>:f 1.0:f
L16:
// d:{r3}
// s0:{r2}
/* [0010]  */ mov (8|M0) r3.0<1>:f r2.0<1;1,0>:f
// d:{r4}
/* [0020]  */ mov (8|M0) r4.0<1>:f 1.0:f
/* [0030]  */ (f0.0) goto.b (8|M0) L64 L16
L64:
// s0:{r3}
/* [0040]  */ send.ts (8|M0) null r3 null 0x0 0x0 {EOT}
)";
  EXPECT_THAT(live_in(text), ElementsAre(1, 2, 3, 2, 1));
  const auto loops = analyse(parse_listing(text), {}).loops;
  ASSERT_EQ(loops.size(), 1);
  EXPECT_EQ(loops[0].label, "L16");
  EXPECT_EQ(total_of(loops[0].mix), 3);
}

TEST(Loops, ABranchBackToColdCodeIsNone) {
  EXPECT_THAT(analyse(parse_listing(R"(
/* [0000]  */ (W&f0.0) jmpi L32
L16:
/* [0010]  */ send.ts (8|M0) null r3 null 0x0 0x0 {EOT}
L32:
/* [0020]  */ (W) jmpi L16
)"),
                      {})
                  .loops,
              testing::IsEmpty());
}

TEST(Classify, ABlockOfScratchMemoryIsASpillOnlyIfTheKernelMaySpill) {
  const Listing listing{
      {parse_instruction("(W) send.ugm (1|M0) null r4 r8:2 a0.2 0x4200E504 // wr:1+2, rd:0; "
                         "store.ugm.d32x32t.a32.ss[a0.2]")}};
  EXPECT_EQ(to_string(classify(listing, {64, true})[0]), "spill 128 B");
  EXPECT_EQ(to_string(classify(listing, {64, false})[0]), "store private block 128 B");
}

}  // namespace
}  // namespace oclze::isa
