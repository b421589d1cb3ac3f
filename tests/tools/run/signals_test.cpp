#include <poll.h>
#include <pty.h>
#include <sys/wait.h>

#include <csignal>

#include "tools/run/fixture.hpp"

namespace oclze::test {
namespace {

TEST_F(Run, ASignalToUsReachesTheProgram) {
  // The program's grandchild sends it, as one that the program sends itself is not passed back.
  const char* script = R"(trap 'echo caught; exit 5' $0; sh -c "kill -$0 $PPID"
                          for i in $(seq 500); do sleep 0.01; done)";
  for (const int number : {SIGTERM, SIGXCPU, SIGRTMIN + 1}) {
    const Outcome outcome = record({"sh", "-c", script, std::to_string(number)});
    EXPECT_EQ(outcome.out, "caught\n") << number;
    EXPECT_EQ(outcome.status, 5) << number;
  }
}

TEST_F(Run, AnInheritedAlarmReachesTheProgram) {
  const Outcome outcome = run_forked([] {
    alarm(1);
    return execl(OCLZE_COMMAND, "oclze", "run", "-q", "--", "sleep", "10", nullptr);
  });
  EXPECT_EQ(outcome.status, 128 + SIGALRM);
}

/// Runs a script until it prints something, and then types on its terminal, or with no keys hangs
/// up. Gives the wait status.
int status_after_typing(const char* script, std::string_view keys) {
  int terminal = -1;
  const pid_t leader = forkpty(&terminal, nullptr, nullptr, nullptr);
  if (leader == 0) {
    std::signal(SIGINT, SIG_DFL);  // A shell has its background jobs ignore it.
    execl(OCLZE_COMMAND, "oclze", "run", "-q", "--", "sh", "-c", script, nullptr);
    _exit(1);
  }
  char first = 0;
  EXPECT_EQ(::read(terminal, &first, 1), 1);
  EXPECT_EQ(::write(terminal, keys.data(), keys.size()), std::ssize(keys));
  if (keys.empty()) close(terminal);
  int status = 0;
  waitpid(leader, &status, 0);
  if (!keys.empty()) close(terminal);
  return status;
}

TEST_F(Run, AHangUpReachesTheProgram) {
  EXPECT_EQ(WTERMSIG(status_after_typing("echo started; exec sleep 10", "")), SIGHUP);
}

TEST_F(Run, ControlCReachesAProgramThatHasLeftOurGroup) {
  const char* script = "exec setsid sh -c 'echo started; exec sleep 10'";
  EXPECT_EQ(WTERMSIG(status_after_typing(script, "\x03")), SIGINT);
}

TEST_F(Run, ASignalArrivesOnceHoweverItWasSent) {
  for (const char* targets :
       {"$job", "-$job", "$job $(pgrep -P $job)", "$(pgrep -g $job -x oclze)",
        "$(pgrep -g $job -f 'oclze run')", "$(pgrep -g $job -f count_signals)"}) {
    fs::remove("out");
    const std::string script = std::string(R"(set -m; "$0" run -q -- "$1" >out & job=$!
        until test -s out; do sleep 0.01; done; kill -RTMIN -- )") +
                               targets + "; wait; cat out";
    EXPECT_EQ(run({"bash", "-c", script, OCLZE_COMMAND, COUNT_SIGNALS}).out, "ready\ngot 1\n")
        << targets;
  }
}

/// An interactive shell on a terminal of its own.
class Shell {
 public:
  Shell() : process_(forkpty(&terminal_, nullptr, nullptr, nullptr)) {
    if (process_ != 0) return;
    for (const int number : {SIGINT, SIGTSTP, SIGTTIN, SIGTTOU}) std::signal(number, SIG_DFL);
    execlp("bash", "bash", "--norc", "--noediting", "-i", nullptr);
    _exit(1);
  }
  ~Shell() {
    close(terminal_);
    waitpid(process_, nullptr, 0);
  }

  /// Types the keys, and says whether the terminal then shows `expected`.
  testing::AssertionResult answers(std::string_view keys, std::string_view expected) const {
    EXPECT_EQ(::write(terminal_, keys.data(), keys.size()), std::ssize(keys));
    std::string shown;
    pollfd ready{terminal_, POLLIN};
    for (char c = 0; poll(&ready, 1, 20'000) > 0 && ::read(terminal_, &c, 1) == 1;) {
      shown += c;
      if (shown.ends_with(expected)) return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << shown;
  }

 private:
  int terminal_ = -1;
  pid_t process_;
};

TEST_F(Run, AProgramThatMakesItsOwnGroupKeepsTheTerminalAndItsJobControl) {
  sandbox.set("HISTFILE", "/dev/null");
  sandbox.set("OCLZE", OCLZE_COMMAND);
  const Shell shell;
  ASSERT_TRUE(shell.answers("\"$OCLZE\" run -q -- timeout 60 sed -u 's/in/out/'\nin 1\n", "out 1"));
  ASSERT_TRUE(shell.answers("\x1a", "Stopped"));
  // sed may not have stopped yet, and then it takes the space.
  ASSERT_TRUE(shell.answers(" fg; echo status $?\nin 2\n", "out 2"));
  EXPECT_TRUE(shell.answers("\x04", "status 0"));
}

}  // namespace
}  // namespace oclze::test
