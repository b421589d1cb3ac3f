#include "binary/intel.hpp"

#include "base/text.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

// Real binaries of both formats are in the conformance suite.

std::vector<std::uint32_t> patch_tokens() {
  return {0x494E5443, 1,    2, 8, 2, 0, 4, 0xAAAA,  // Two kernels, after 4 bytes of patches.
          0,          0,    0, 4, 4, 4, 0, 4,      0, 4, 'a', '1',
          0xBB,       0xCC,  // With a heap and patches.
          0,          0,    0, 4, 0, 4, 0, 0,      0, 4, 'b', '2'};
}

TEST(IntelBinary, PatchTokensGiveEachKernelsCode) {
  const auto program = patch_tokens();
  const auto isa = must(binary::find_isa(program));
  ASSERT_THAT(isa, SizeIs(2));
  EXPECT_EQ(as_text(isa.at("a"))[0], '1');
  EXPECT_EQ(as_text(isa.at("b"))[0], '2');
  EXPECT_FALSE(binary::is_zebin(program));
}

TEST(IntelBinary, AnyCutAndAnyHugeSizeIsRefused) {
  const auto program = patch_tokens();
  for (std::size_t size = 0; size < program.size() * 4; ++size) {
    EXPECT_FALSE(binary::find_isa({program.data(), size})) << size;
  }
  for (const std::size_t size_field : {4U, 6U, 11U, 12U, 13U, 15U}) {
    auto damaged = program;
    damaged[size_field] = 0xFFFFFFFF;
    EXPECT_THAT(must_fail(binary::find_isa(damaged)).message, HasSubstr("cut short or damaged"));
  }
}

}  // namespace
}  // namespace oclze::test
