#include "system/child_process.hpp"
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "base/descriptor.hpp"
#include "base/error.hpp"

namespace oclze::system {
namespace {

// A reply is a byte for success or failure, the text, and a NUL. The NUL ends the reply even if a
// process that the driver started still holds the pipe open.
constexpr char success = '+';
constexpr char failure = '-';

[[noreturn]] void reply(const Descriptor& pipe, const std::function<Result<std::string>()>& job) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // A driver that hangs must not outlive an interrupted parent.
  dup2(STDERR_FILENO, STDOUT_FILENO);  // What a driver prints is not our data.
  const auto result = guarded(job);
  pipe.write_all((result ? success + *result : failure + result.error().message) + '\0');
  _exit(0);
}

/// Gives the child's reply, or nothing if the time ran out.
std::optional<std::string> read_reply(const Descriptor& pipe, std::chrono::milliseconds timeout) {
  std::string text;
  std::array<char, 4096> buffer{};
  while (!text.ends_with('\0')) {
    pollfd readable{.fd = pipe.get(), .events = POLLIN};
    if (TEMP_FAILURE_RETRY(poll(&readable, 1, static_cast<int>(timeout.count()))) <= 0) return {};
    const auto count = TEMP_FAILURE_RETRY(read(pipe.get(), buffer.data(), buffer.size()));
    if (count <= 0) break;
    text.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return text;
}

}  // namespace

Result<std::string> run_isolated(const std::function<Result<std::string>()>& job,
                                 std::chrono::milliseconds timeout) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return system_error("cannot create a pipe", errno);
  const Descriptor reader(ends[0]);
  Descriptor writer(ends[1]);
  std::fflush(nullptr);  // A driver's exit() in the child would print our buffers again.
  const pid_t child = fork();
  if (child < 0) return system_error("cannot start a process", errno);
  if (child == 0) reply(writer, job);
  writer.close();

  const auto text = read_reply(reader, timeout);
  if (!text) kill(child, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));

  if (!text) return make_error(ErrorKind::timeout, "no answer in {} ms", timeout.count());
  if (text->ends_with('\0')) {
    std::string body = text->substr(1, text->size() - 2);
    if (text->front() == success) return body;
    return Error{.kind = ErrorKind::driver, .message = body};
  }
  if (WIFSIGNALED(status)) {
    return make_error(ErrorKind::driver, "it crashes: {}", strsignal(WTERMSIG(status)));
  }
  return make_error(ErrorKind::driver, "it ends the process with status {}", WEXITSTATUS(status));
}

}  // namespace oclze::system
