#include "layers/helper/spawn.hpp"
#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>

#include "base/descriptor.hpp"
#include "base/error.hpp"

// This name of clone() is hidden from sanitizers, which would take the call for a fork.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __clone(int (*function)(void*), void* stack, int flags, void* argument, ...);

namespace oclze::helper {
namespace {

/// The path is found at load time, since it may be relative and the program may change its folder.
const fs::path* const helper_path =
    []() noexcept -> const fs::path* {  // NOLINT(bugprone-throwing-static-initialization)
  Dl_info self{};
  std::error_code ignored;
  if (dladdr(reinterpret_cast<void*>(&ask), &self) == 0) return nullptr;
  return new (std::nothrow)
      fs::path(fs::absolute(self.dli_fname, ignored).parent_path() / "oclze-compile");
}();

/// Starts the helper with `socket` as its input, and none of the program's other descriptors.
class Spawn {
 public:
  explicit Spawn(const Descriptor& socket) {
    posix_spawn_file_actions_init(&actions_);
    posix_spawn_file_actions_adddup2(&actions_, socket.get(), STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
      posix_spawn_file_actions_addopen(&actions_, stream, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions_, STDERR_FILENO + 1);
  }
  Spawn(const Spawn&) = delete;
  Spawn& operator=(const Spawn&) = delete;
  ~Spawn() { posix_spawn_file_actions_destroy(&actions_); }

  /// The helper's parent is a process in between, which ends at once and sends no SIGCHLD. Gives 0,
  /// or the cause of a failure.
  int run() {
    std::vector<std::byte> stack(256 << 10);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t between =
        __clone(spawn_and_end, std::to_address(stack.end()), CLONE_VM | CLONE_VFORK, this);
    if (between < 0) error_ = errno;
    if (between > 0) waitpid(between, nullptr, static_cast<int>(__WCLONE));
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return error_;
  }

 private:
  static int spawn_and_end(void* spawn) {
    auto& self = *static_cast<Spawn*>(spawn);
    std::array<char*, 2> arguments{const_cast<char*>(helper_path->c_str()), nullptr};
    pid_t helper = 0;
    self.error_ =
        posix_spawn(&helper, arguments[0], &self.actions_, nullptr, arguments.data(), environ);
    return 0;
  }

  posix_spawn_file_actions_t actions_{};
  int error_ = 0;
};

Result<Descriptor> start_helper() {
  std::array<int, 2> ends{};
  const auto streams = occupy_closed_streams();
  if (helper_path == nullptr ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return system_error("cannot start oclze-compile", errno);
  Descriptor ours(ends[0]);
  const Descriptor theirs(ends[1]);
  if (const int error = Spawn(theirs).run()) return file_error("run", *helper_path, error);
  return ours;
}

}  // namespace

Result<std::string> ask(const Request& request) {
  const Descriptor socket = OCLZE_TRY(start_helper());
  const std::string bytes = encode(request);
  for (std::string_view left = bytes; !left.empty();) {
    const auto sent =
        TEMP_FAILURE_RETRY(send(socket.get(), left.data(), left.size(), MSG_NOSIGNAL));
    left.remove_prefix(sent > 0 ? static_cast<std::size_t>(sent) : left.size());
  }
  shutdown(socket.get(), SHUT_WR);

  std::string answer = socket.read_to_end();
  if (answer.ends_with(end_of_failure))
    return make_error(ErrorKind::driver, "{}",
                      answer.substr(0, answer.size() - end_of_failure.size()));
  if (!answer.ends_with(end_of_answer))
    return make_error(ErrorKind::driver, "the compiler crashed or hung in a process of its own");
  answer.resize(answer.size() - end_of_answer.size());
  return answer;
}

}  // namespace oclze::helper
