#include "base/loan.hpp"

#include <random>
#include <vector>

#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(Loan, AnObjectLivesUntilItsLenderAndItsLastLoanHaveEnded) {
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    Lender<int> lender(std::make_shared<int>(7));
    Lender<int> other(std::make_shared<int>(8));
    const std::weak_ptr<int> object = lender.object();
    std::vector<Loan<int>> loans(20);
    for (Loan<int>& loan : loans) loan = lender.lend();
    const bool lender_ends_first = random() % 2 == 0;
    if (lender_ends_first) lender = {};

    Returns<int> returns;
    for (Loan<int>& loan : loans) {
      ASSERT_FALSE(object.expired());
      ASSERT_EQ(*loan, 7);
      if (random() % 4 == 0) returns.add(other.lend());
      if (random() % 2 == 0) returns.add(std::exchange(loan, {}));
      loan = {};
    }
    returns.flush();
    ASSERT_EQ(object.expired(), lender_ends_first);
    lender = {};
    ASSERT_TRUE(object.expired());
  }
}

}  // namespace
}  // namespace oclze::test
