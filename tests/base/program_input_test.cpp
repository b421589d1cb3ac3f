#include "base/program_input.hpp"

#include "support/results.hpp"

namespace oclze::test {
namespace {

using namespace std::string_view_literals;

TEST(ProgramInput, SourceMayEndInANulButHoldNoOther) {
  EXPECT_TRUE(check_input({InputKind::source, "int x;\0"sv}));
  const Error utf16 = must_fail(check_input({InputKind::source, "\xFF\xFEi\0n\0t\0"sv}));
  EXPECT_THAT(utf16.message, HasSubstr("UTF-16"));
  EXPECT_THAT(must_fail(check_input({InputKind::source, ""sv})).message, HasSubstr("empty"));
}

TEST(ProgramInput, SpirvMustBeWhole) {
  const std::vector<std::uint32_t> module{0x07230203,   0x10000, 0, 9, 0,  // The header.
                                          5 << 16 | 54, 1,       2, 0, 3,  // OpFunction.
                                          1 << 16 | 56};                   // OpFunctionEnd.
  EXPECT_TRUE(check_input({InputKind::spirv, module}));
  for (std::size_t size = 4; size < module.size() * 4; ++size) {
    const Error error = must_fail(check_input({InputKind::spirv, {module.data(), size}}));
    EXPECT_THAT(error.message, HasSubstr("cut short")) << size;
  }
  const Error text = must_fail(check_input({InputKind::spirv, "kernel void k() {}"sv}));
  EXPECT_THAT(text.message, HasSubstr("not SPIR-V"));
}

}  // namespace
}  // namespace oclze::test
