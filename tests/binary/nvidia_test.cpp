#include "binary/nvidia.hpp"

#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(NvidiaLog, GivesRegistersAndSpillStores) {
  auto kernels = binary::read_nvidia_log(R"(
ptxas info    : Overriding maximum register limit 256 for 'juggler' with  40 of maxrregcount option
ptxas info    : Compiling entry function 'juggler' for 'sm_90a'
ptxas info    : Function properties for juggler
ptxas         .     1384 bytes stack frame, 1836 bytes spill stores, 2388 bytes spill loads
ptxas info    : Used 40 registers, used 0 barriers
ptxas info    : Compiling entry function 'tiled' for 'sm_90a'
ptxas info    : Function properties for tiled
ptxas         .     0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
ptxas info    : Used 16 registers, used 1 barriers, 16388 bytes smem
)");
  EXPECT_THAT(kernels, SizeIs(2));
  EXPECT_EQ(kernels["juggler"].registers, 40U);
  EXPECT_EQ(kernels["juggler"].spill_bytes, 1836U);
  EXPECT_EQ(kernels["tiled"].registers, 16U);
  EXPECT_EQ(kernels["tiled"].spill_bytes, 0U);
}

}  // namespace
}  // namespace oclze::test
