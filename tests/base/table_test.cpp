#include "base/table.hpp"

#include "support/results.hpp"

namespace oclze::test {
namespace {

TEST(Table, AlignsByCharactersAndDropsEmptyColumns) {
  Table table({{"Name"}, {"Unused"}, {"N", Table::Align::right}});
  table.add_row({"ééééé", "", "1"});
  table.add_row({"a", "", "100"});
  EXPECT_EQ(table.render(),
            "Name     N\n"
            "ééééé    1\n"
            "a      100\n");
}

TEST(Table, AVeryLongCellDoesNotPadTheOtherRowsToItsLength) {
  Table table({{"Name"}, {"N"}});
  table.add_row({std::string(5000, 'x'), "1"});
  table.add_row({"a", "2"});
  EXPECT_EQ(table.render().size(), 5004U + 2 * 204);
}

}  // namespace
}  // namespace oclze::test
