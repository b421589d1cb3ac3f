#include "system/tool.hpp"
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "base/error.hpp"
#include "profile/polling.hpp"

namespace oclze::system {

Result<std::unique_ptr<Staging>> make_scratch_folder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error)
    return system_error("cannot use the folder for temporary files, which TMPDIR names",
                        error.value());
  auto scratch = std::make_unique<Staging>(fs::absolute(parent));
  if (mkdir(scratch->path().c_str(), 0700) == 0) return scratch;
  return file_error("create", scratch->path(), errno);
}

Result<ToolOutput> run_tool(const Tool& tool, std::vector<std::string> arguments) {
  constexpr std::size_t largest_output = std::size_t{1} << 30;
  const auto scratch = OCLZE_TRY(make_scratch_folder());
  const fs::path out = scratch->path() / "out";
  const fs::path err = scratch->path() / "err";
  std::string name = tool.name;
  std::vector<char*> words{name.data()};
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
  std::signal(SIGCHLD, SIG_DFL);  // If our parent left it ignored, there would be no status.
  pid_t child = 0;
  const int cause = posix_spawnp(&child, tool.name, &streams, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (cause == ENOENT)
    return make_error(ErrorKind::system, "{} is not on the PATH; {}", name, tool.how_to_get);
  if (cause != 0) return system_error("cannot run " + name, cause);

  int status = 0;
  if (!poll_until(tool.patience, [&] { return waitpid(child, &status, WNOHANG) == child; })) {
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    return make_error(ErrorKind::timeout, "{} did not end in {} s", name, tool.patience.count());
  }
  ToolOutput output{status == 0, OCLZE_TRY(read_file(out, largest_output)),
                    OCLZE_TRY(read_file(err, largest_output))};
  if (WIFSIGNALED(status))
    output.err += fmt::format("{} crashed: {}\n", name, strsignal(WTERMSIG(status)));
  return output;
}

}  // namespace oclze::system
