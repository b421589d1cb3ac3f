#include "base/key_table.hpp"

#include "base/key.hpp"
#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(KeyTable, KeepsAllUntilItIsFull) {
  KeyTable<std::uint64_t, 1024> table;
  for (std::uint64_t i = 0; i < 1024; ++i) table[Key().add(i).value()] = i;
  for (std::uint64_t i = 0; i < 1024; ++i) EXPECT_EQ(table[Key().add(i).value()], i);
  table[0] = 7;
  EXPECT_EQ(table.size(), 1U);
  EXPECT_EQ(*table.find(0), 7U);
  EXPECT_EQ(table.find(Key().add(5).value()), nullptr);
}

}  // namespace
}  // namespace oclze::test
