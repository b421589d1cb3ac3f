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
#include "base/numbers.hpp"

namespace oclze::system {
namespace {

// Each message is a byte for its kind, the text, and a NUL. The NUL ends the last one even if a
// process that the driver started still holds the pipe open.
constexpr char success = '+';
constexpr char failure = '-';
/// The text starts with the milliseconds until the next message, and a space.
constexpr char report = '=';

[[noreturn]] void reply(const Descriptor& pipe,
                        const std::function<Result<std::string>(const Send&)>& job) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // A driver that hangs must not outlive an interrupted parent.
  dup2(STDERR_FILENO, STDOUT_FILENO);  // What a driver prints is not our data.
  const Send send = [&](const std::string& message, std::chrono::milliseconds patience) {
    pipe.write_all(fmt::format("{}{} {}", report, patience.count(), message) + '\0');
  };
  const auto result = guarded([&] { return job(send); });
  pipe.write_all((result ? success + *result : failure + result.error().message) + '\0');
  _exit(0);
}

class Inbox {
 public:
  explicit Inbox(const Descriptor& pipe) : pipe_(pipe) {}

  /// Gives nothing if the time runs out, and "" if the child has ended without a message.
  std::optional<std::string> next(std::chrono::milliseconds patience) {
    std::array<char, 4096> buffer{};
    const auto limit = static_cast<int>(std::min<std::int64_t>(patience.count(), INT32_MAX));
    while (unread_.find('\0') == std::string::npos) {
      pollfd readable{.fd = pipe_.get(), .events = POLLIN};
      if (TEMP_FAILURE_RETRY(poll(&readable, 1, limit)) <= 0) return std::nullopt;
      const auto count = TEMP_FAILURE_RETRY(read(pipe_.get(), buffer.data(), buffer.size()));
      if (count <= 0) return "";
      unread_.append(buffer.data(), static_cast<std::size_t>(count));
    }
    std::string message = unread_.substr(0, unread_.find('\0'));
    unread_.erase(0, message.size() + 1);
    return message;
  }

 private:
  const Descriptor& pipe_;
  std::string unread_;
};

}  // namespace

Result<std::string> run_reporting(const std::function<Result<std::string>(const Send&)>& job,
                                  const std::function<bool(const std::string&)>& receive,
                                  std::chrono::milliseconds first_patience) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return system_error("cannot create a pipe", errno);
  const Descriptor reader(ends[0]);
  Descriptor writer(ends[1]);
  std::fflush(nullptr);  // A driver's exit() in the child would print our buffers again.
  const pid_t child = fork();
  if (child < 0) return system_error("cannot start a process", errno);
  if (child == 0) reply(writer, job);
  writer.close();

  Inbox inbox(reader);
  auto patience = first_patience;
  auto text = inbox.next(patience);
  for (; text && text->starts_with(report); text = inbox.next(patience)) {
    patience = std::chrono::milliseconds(leading_number<std::int64_t>(text->substr(1)).value_or(0));
    if (!receive(text->substr(text->find(' ') + 1))) break;
  }
  if (!text || text->starts_with(report)) kill(child, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));

  if (!text) return make_error(ErrorKind::timeout, "no answer in {} ms", patience.count());
  if (text->starts_with(report)) return std::string();
  if (text->starts_with(success)) return text->substr(1);
  if (text->starts_with(failure))
    return Error{.kind = ErrorKind::driver, .message = text->substr(1)};
  if (WIFSIGNALED(status)) {
    return make_error(ErrorKind::driver, "it crashes: {}", strsignal(WTERMSIG(status)));
  }
  return make_error(ErrorKind::driver, "it ends the process with status {}", WEXITSTATUS(status));
}

Result<std::string> run_isolated(const std::function<Result<std::string>()>& job,
                                 std::chrono::milliseconds timeout) {
  return run_reporting([&](const Send& /*unused*/) { return job(); }, nullptr, timeout);
}

}  // namespace oclze::system
