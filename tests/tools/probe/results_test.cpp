#include "probe/results.hpp"

#include <sstream>

#include "threads/records.hpp"

namespace oclze::test {
namespace {

TEST(ThreadDecoding, TheCsvHasEachIdAndEachKindOfTime) {
  probe::Run run{.marks = nvidia_marks()};
  run.times = must(decode_threads(
      run.marks,
      buffer_of({on(9, 40, 1000, 1100), on(131, 7, 1020, 1050), on(131, 7, 1060, 1090)})));
  run.times.threads[2].group = 5;
  std::ostringstream csv;
  probe::write_csv(run, csv);
  EXPECT_THAT(csv.str(), AllOf(HasSubstr("thread,sm,warp,unit,slot,"),
                               HasSubstr("\n2,5,0,131,7,1,0,60,90,40,70,1060,1090\n")));
}

}  // namespace
}  // namespace oclze::test
