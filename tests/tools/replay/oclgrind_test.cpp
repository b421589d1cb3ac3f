#include "replay/oclgrind_log.hpp"
#include "replay/operations.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(OclgrindLog, FaultsAtOneLineAreOneAndAHeaderKeepsItsName) {
  const auto write_at = [](const std::string& item) {
    return "\nInvalid write of size 4 at global memory address 0x10" + item +
           "\n\tKernel: k\n\tEntity: Global(" + item +
           ",0,0) Local(0,0,0) Group(1,0,0)\n\tAt line 3 (column 6) of include/a.h:\n\t  a[i] = "
           "1;\n\t\n";
  };
  const auto faults =
      replay::read_faults(write_at("8") + write_at("9") +
                          "\nWork-group divergence detected (barrier)\n\tWork-group: (0,0,0)\n"
                          "\tAt line 7 (column 1) of input.cl:\n\t  barrier(0);\n");
  ASSERT_THAT(faults, SizeIs(2));
  EXPECT_EQ(faults[0].count, 2U);
  EXPECT_EQ(faults[0].places.at(0).file, "include/a.h");
  EXPECT_THAT(faults[0].places.at(0).work_item, ElementsAre(8, 0, 0));
  EXPECT_EQ(faults[1].kind, "divergence");
  EXPECT_EQ(faults[1].places.at(0).line, 7U);
}

TEST(OclgrindLog, APositionThatIsCutShortGivesNoPlace) {
  const auto faults = replay::read_faults("Invalid read\n\tAt line \n\t  a[i];\n");
  ASSERT_THAT(faults, SizeIs(1));
  EXPECT_THAT(faults[0].places, SizeIs(0));
}

TEST(OclgrindCounts, MixedWidthsGiveARangeAndOtherKernelsDoNotWidenIt) {
  const auto work = replay::count_operations(
      "Instructions executed for kernel 'k':\n 1,000 - fadd\n 10 - call llvm.fmuladd.v4f32()\n"
      " 5 - load global (1,280 bytes)\n 5 - load local (20 bytes)\n 2 - call "
      "_Z10atomic_incPU3AS1Vi()\n",
      "define void @k() {\n %a = fadd float %x, %y\n %b = fadd fast <2 x float> %x, <float 1, "
      "float 1>\n}\n"
      "define void @other() {\n %c = fadd <16 x float> %x, %y\n}\n",
      "k", 3);
  EXPECT_EQ(std::tuple(work.fewest_flops, work.most_flops, work.bytes_read),
            std::tuple(3240, 6240, 3840));
  EXPECT_THAT(work.uncounted, ElementsAre("atomic_inc"));
}

}  // namespace
}  // namespace oclze::test
