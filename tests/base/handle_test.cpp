#include <oclze/handle.hpp>

#include "support/results.hpp"

namespace oclze::test {
namespace {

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
