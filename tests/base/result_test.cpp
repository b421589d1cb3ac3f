#include <memory>
#include <new>

#include <oclze/handle.hpp>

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

struct CountReleases {
  static void release(int* count) { ++*count; }
};

TEST(Handle, ReleasesOnceHoweverItIsMoved) {
  int first = 0;
  int second = 0;
  int kept = 0;
  {
    Handle<int*, CountReleases> a(&first);
    Handle<int*, CountReleases> b(std::move(a));
    Handle<int*, CountReleases> c(&second);
    c = std::move(b);
    EXPECT_EQ(second, 1);
    EXPECT_EQ(first, 0);
    *c.out() = &kept;
    EXPECT_EQ(c.release(), &kept);
  }
  EXPECT_THAT((std::array{first, second, kept}), ElementsAre(1, 1, 0));
}

}  // namespace
}  // namespace oclze::test
