#include <memory>
#include <new>

#include "base/error.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

Result<int> doubled(Result<std::unique_ptr<int>> input) { return *OCLZE_TRY(std::move(input)) * 2; }

TEST(Result, TryPassesOnAValueOrTheError) {
  EXPECT_EQ(must(doubled(std::make_unique<int>(21))), 42);
  const Error error = must_fail(doubled(driver_error("clFoo", -30, "CL_INVALID_VALUE")));
  EXPECT_EQ(error.message, "clFoo failed with CL_INVALID_VALUE");
  EXPECT_EQ(error.call, "clFoo");
  EXPECT_EQ(error.native_code, -30);
  EXPECT_EQ(error.native_name, "CL_INVALID_VALUE");
}

TEST(Result, TextIncludesTheBuildLog) {
  EXPECT_EQ(to_string(Error{.message = "failed", .build_log = "1:2: bad\n"}), "failed\n1:2: bad");
}

TEST(Result, RunningOutOfMemoryIsAnError) {
  const Error error = must_fail(guarded([]() -> Result<int> { throw std::bad_alloc(); }));
  EXPECT_EQ(error.message, "out of memory");
}

}  // namespace
}  // namespace oclze::test
