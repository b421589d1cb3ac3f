#include "support/process.hpp"
#include <grp.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>

#include "support/sandbox.hpp"

namespace oclze::test {
namespace {

constexpr int could_not_run = 127;

std::string take_contents(int descriptor) {
  std::string contents = read("/proc/self/fd/" + std::to_string(descriptor));
  close(descriptor);
  return contents;
}

}  // namespace

Outcome run_forked(const std::function<int()>& body) {
  const int out = memfd_create("out", MFD_CLOEXEC);
  const int err = memfd_create("err", MFD_CLOEXEC);
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot fork");
  if (child == 0) {
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    int status = could_not_run;
    try {
      status = body();
    } catch (const std::exception& exception) {
      std::fputs(exception.what(), stderr);
    }
    std::fflush(nullptr);
    _exit(status);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), take_contents(out),
          take_contents(err)};
}

Outcome run(std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  return run_forked([&] {
    execvp(arguments[0], arguments.data());
    std::perror(arguments[0]);
    return could_not_run;
  });
}

void give_up_root() {
  constexpr uid_t nobody = 65534;
  if (geteuid() != 0) return;
  if (setgroups(0, nullptr) != 0 || setgid(nobody) != 0 || setuid(nobody) != 0) {
    throw std::runtime_error("cannot give up root");
  }
}

}  // namespace oclze::test
