#include "system/child_process.hpp"
#include <unistd.h>

#include <csignal>

#include "support/results.hpp"

namespace oclze::test {
namespace {

using system::run_isolated;
using Reply = Result<std::string>;

TEST(ChildProcess, ReturnsTheValueOrTheError) {
  const std::string longer_than_a_pipe(200'000, 'x');
  EXPECT_EQ(must(run_isolated([&]() -> Reply { return longer_than_a_pipe; })), longer_than_a_pipe);
  EXPECT_EQ(must_fail(run_isolated([]() -> Reply { return Error{.message = "no"}; })).message,
            "no");
}

TEST(ChildProcess, SurvivesACrashAnExitAndAHang) {
  const auto crash = []() -> Reply { return std::to_string(raise(SIGKILL)); };
  const auto leave = []() -> Reply { _exit(3); };
  const auto hang = []() -> Reply { return std::to_string(pause()); };
  EXPECT_EQ(must_fail(run_isolated(crash)).message, "it crashes: Killed");
  EXPECT_THAT(must_fail(run_isolated(leave)).message, HasSubstr("status 3"));
  EXPECT_EQ(must_fail(run_isolated(hang, std::chrono::milliseconds(20))).kind, ErrorKind::timeout);
}

}  // namespace
}  // namespace oclze::test
