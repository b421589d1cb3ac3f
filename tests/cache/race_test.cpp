#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "base/files.hpp"
#include "conformance/driver.hpp"
#include "support/results.hpp"
#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

/// A running cache_app, which is killed on destruction.
class App {
 public:
  explicit App(std::string api, std::string mode = "") {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
    output_ = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    std::string path = CACHE_APP;
    char* const arguments[] = {path.data(), api.data(), mode.empty() ? nullptr : mode.data(),
                               nullptr};
    const int error = posix_spawn(&id_, CACHE_APP, &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) throw std::runtime_error("cannot run " + path);
  }
  App(const App&) = delete;
  ~App() {
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
    close(output_);
  }

  void signal(int number) const { kill(id_, number); }

  std::string line() const {
    std::string text;
    for (char c = 0; ::read(output_, &c, 1) == 1 && c != '\n';) text += c;
    return text;
  }

  /// Returns once it has the cache's lock file open, or has ended.
  void await_lock_file() const {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
      const auto files = list_folder("/proc/" + std::to_string(id_) + "/fd");
      if (files.empty()) return;
      std::error_code closed;
      for (const auto& file : files) {
        if (fs::read_symlink(file, closed).extension() == ".lock") return;
      }
    }
  }

 private:
  pid_t id_ = 0;
  int output_ = -1;
};

class CacheRace : public testing::Test {
 protected:
  /// Gives what the program is when built with no cache, and turns the cache on.
  std::string prepare(const char* api) {
    const std::string plain = App(api).line();
    EXPECT_THAT(plain,
                testing::MatchesRegex(driver().intel_gpu() ? "compiled .{32}" : "compiled 42"));
    sandbox.set("OCLZE_CACHE", "1");
    sandbox.set("OCLZE_CACHE_DIR", "c");
    sandbox.set("OCLZE_CACHE_SLOW_FILL", "1");
    return plain.substr(plain.find(' ') + 1);
  }

  void race_with_a_killed_writer(const char* api) {
    const std::string right = prepare(api);
    const App victim(api, "stall");
    ASSERT_EQ(victim.line(), "writing");
    std::array<std::optional<App>, 7> others;
    for (auto& other : others) other.emplace(api);
    for (const auto& other : others) other->await_lock_file();
    victim.signal(SIGKILL);

    std::vector<std::string> lines;
    lines.reserve(others.size());
    for (const auto& other : others) lines.push_back(other->line());
    EXPECT_THAT(lines, Contains("compiled " + right).Times(1));
    EXPECT_THAT(lines, Contains("hit " + right).Times(6));
    EXPECT_EQ(App(api).line(), "hit " + right);  // The victim's next run.
    EXPECT_THAT(names_in("c"),
                ElementsAre(testing::StartsWith(".oclze-partial-"), testing::EndsWith(".program")));
  }

  Sandbox sandbox;
};

TEST_F(CacheRace, EightProcessesAndOneKilledWhileWriting) { race_with_a_killed_writer("ocl"); }

TEST_F(CacheRace, OnIntelGpu_TheSameThroughLevelZero) { race_with_a_killed_writer("ze"); }

TEST_F(CacheRace, AStoppedWriterHoldsNobodyUp) {
  const std::string right = prepare("ocl");
  const App stopped("ocl", "stall");
  ASSERT_EQ(stopped.line(), "writing");
  stopped.signal(SIGSTOP);
  EXPECT_EQ(App("ocl").line(), "compiled " + right);
  EXPECT_EQ(App("ocl").line(), "hit " + right);
}

}  // namespace
}  // namespace oclze::test
