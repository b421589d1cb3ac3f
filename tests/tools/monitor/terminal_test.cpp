#include <poll.h>
#include <pty.h>
#include <sys/wait.h>

#include <csignal>

#include "base/descriptor.hpp"
#include "tools/monitor/fixture.hpp"

namespace oclze::test {
namespace {

/// `oclze top` on a pseudo-terminal, with an interval so long that only an event draws again.
class Live {
 public:
  Live() : terminal_(start()) {}
  Live(const Live&) = delete;
  Live& operator=(const Live&) = delete;
  ~Live() {
    if (child_ > 0 && kill(child_, SIGKILL) == 0) waitpid(child_, nullptr, 0);
  }

  /// What is printed up to the next `text`, and that.
  std::string read_through(const std::string& text) {
    while (!contains(unread_, text)) {
      pollfd source{terminal_.get(), POLLIN};
      std::array<char, 4096> buffer{};
      const auto count =
          poll(&source, 1, 20'000) == 1 ? ::read(terminal_.get(), buffer.data(), buffer.size()) : 0;
      if (count <= 0)
        throw std::runtime_error("no " + printable(text) + " in " + printable(unread_));
      unread_.append(buffer.data(), static_cast<std::size_t>(count));
    }
    const std::size_t size = unread_.find(text) + text.size();
    return std::exchange(unread_, unread_.substr(size)).substr(0, size);
  }

  /// The next frame's lines, but for the last. It takes a frame without colours.
  std::vector<std::string> frame(int rows) {
    read_through("\x1b[1H\x1b[K");
    std::vector<std::string> lines;
    for (int row = 2; row <= rows; ++row) {
      const std::string line = read_through("\x1b[" + std::to_string(row) + "H\x1b[K");
      lines.push_back(line.substr(0, line.find('\x1b')));
    }
    return lines;
  }

  void resize(unsigned short columns, unsigned short rows) const {
    const winsize size{rows, columns};
    ioctl(terminal_.get(), TIOCSWINSZ, &size);
  }
  void type(std::string_view keys) const { terminal_.write_all(keys); }
  void signal(int number) const { kill(child_, number); }
  bool echoes() const {
    termios modes{};
    return tcgetattr(terminal_.get(), &modes) == 0 && (modes.c_lflag & ECHO) != 0;
  }
  int wait(int options = 0) {
    int status = 0;
    waitpid(child_, &status, options);
    if (!WIFSTOPPED(status)) child_ = 0;
    return status;
  }

 private:
  int start() {
    int terminal = -1;
    const winsize size{24, 80};
    child_ = forkpty(&terminal, nullptr, nullptr, &size);
    if (child_ != 0) return terminal;
    execl(OCLZE_COMMAND, "oclze", "top", "--interval", "600000", nullptr);
    _exit(127);
  }

  pid_t child_ = 0;
  Descriptor terminal_;
  std::string unread_;
};

class TopOnATerminal : public Monitored {
 protected:
  TopOnATerminal() {
    sandbox.set("TERM", "xterm");
    sandbox.set("LC_ALL", "C");
    sandbox.set("NO_COLOR", "1");
  }

  const std::string restored = "\x1b[?25h\x1b[?1049l";
};

TEST_F(TopOnATerminal, FitsTheScreenAndFollowsAResize) {
  Live top;
  const auto wide = top.frame(24);
  EXPECT_THAT(wide,
              AllOf(Contains(SizeIs(testing::Ge(78))), testing::Each(SizeIs(testing::Le(80)))));
  EXPECT_THAT(wide, Contains(HasSubstr("2.00 GiB of 8.00 GiB  #####...............")));
  EXPECT_THAT(wide, Contains(HasSubstr("Tile 1")));

  top.resize(50, 10);
  const auto small = top.frame(10);
  EXPECT_THAT(small, testing::Each(SizeIs(testing::Le(50))));
  EXPECT_THAT(small, Contains(testing::ContainsRegex("^1 .* 1300 MHz")));
}

TEST_F(TopOnATerminal, HasColourUnlessToldOtherwise) {
  EXPECT_THAT(Live().read_through("Executable"), Not(testing::ContainsRegex("\x1b\\[[0-9]*m")));
  sandbox.set("NO_COLOR", std::nullopt);
  EXPECT_THAT(Live().read_through("Executable"), HasSubstr("\x1b[32m#"));
}

TEST_F(TopOnATerminal, QuitsOnQAndRestoresTheTerminal) {
  Live top;
  top.frame(24);
  EXPECT_FALSE(top.echoes());
  top.type("xq");
  top.read_through(restored);
  EXPECT_EQ(top.wait(), 0);
  EXPECT_TRUE(top.echoes());
}

TEST_F(TopOnATerminal, EndsWhenAShellKillsItAsAStoppedJob) {
  Live top;
  top.frame(24);
  top.signal(SIGTSTP);
  ASSERT_TRUE(WIFSTOPPED(top.wait(WUNTRACED)));
  top.signal(SIGTERM);
  top.signal(SIGCONT);
  const int status = top.wait(WUNTRACED);
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
  EXPECT_TRUE(top.echoes());
}

TEST_F(TopOnATerminal, RestoresItWhenStoppedKilledOrCrashed) {
  for (const int number : {SIGINT, SIGTERM}) {
    Live top;
    top.frame(24);
    top.signal(SIGTSTP);
    EXPECT_TRUE(WIFSTOPPED(top.wait(WUNTRACED)));
    EXPECT_TRUE(top.echoes());
    top.read_through(restored);
    top.signal(SIGCONT);
    top.frame(24);
    EXPECT_FALSE(top.echoes());
    top.signal(number);
    EXPECT_EQ(WTERMSIG(top.wait()), number);
    EXPECT_TRUE(top.echoes());
  }
  sandbox.set("ZE_STANDIN_REFUSE", "zesEngineGetActivity crash");
  Live top;
  top.read_through(restored);
  EXPECT_EQ(WTERMSIG(top.wait()), SIGABRT);
}

}  // namespace
}  // namespace oclze::test
