// Only a process's parent learns of the signal that killed it. These hooks write what a parent
// learns into its child's file in the recording.

#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <cerrno>
#include <climits>
#include <cstdlib>

#include "trace/ending_mark.hpp"

namespace {

/// The functions below ours, and the two names of the recording's folder. They are found at load
/// time, since a signal handler may wait.
struct Surroundings {
  decltype(&wait4) next_wait4;
  decltype(&waitid) next_waitid;
  std::array<std::array<char, PATH_MAX>, 2> folders;
};
constinit Surroundings surroundings{};

__attribute__((constructor)) void look_around() {
  if (surroundings.next_wait4 != nullptr) return;
  surroundings.next_wait4 = reinterpret_cast<decltype(&wait4)>(dlsym(RTLD_NEXT, "wait4"));
  surroundings.next_waitid = reinterpret_cast<decltype(&waitid)>(dlsym(RTLD_NEXT, "waitid"));
  // Only `oclze run` sets both. Without it, the folder may be that of an earlier run.
  const char* link = std::getenv("OCLZE_RECORD_LINK");
  const char* folder = std::getenv("OCLZE_RECORD_DIR");
  if (link == nullptr || folder == nullptr) return;
  std::strncpy(surroundings.folders[0].data(), link, PATH_MAX - 1);
  std::strncpy(surroundings.folders[1].data(), folder, PATH_MAX - 1);
}

void note_ending(pid_t child, int status) {
  if (child <= 0 || surroundings.folders[0][0] == '\0') return;
  if (!WIFEXITED(status) && !WIFSIGNALED(status)) return;
  const int kept_errno = errno;
  // The child's file must not take the number of a closed standard stream, which a thread may use.
  std::array<int, 3> streams{};
  for (int& stream : streams) stream = open("/", O_PATH | O_CLOEXEC);
  for (const auto& name : surroundings.folders) {
    const int folder = open(name.data(), O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) continue;
    oclze::trace::mark_ending(folder, child, status);
    close(folder);
  }
  for (const int stream : streams) {
    if (stream >= 0) close(stream);
  }
  errno = kept_errno;
}

pid_t wait_and_note(pid_t wanted, int* given_status, int options, rusage* usage) {
  look_around();  // Another library's constructor may wait before ours has run.
  int own_status = 0;
  int* status = given_status != nullptr ? given_status : &own_status;
  const pid_t child = surroundings.next_wait4(wanted, status, options, usage);
  if (child > 0) note_ending(child, *status);
  return child;
}

}  // namespace

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.

pid_t wait(int* status) { return wait_and_note(-1, status, 0, nullptr); }

pid_t waitpid(pid_t child, int* status, int options) {
  return wait_and_note(child, status, options, nullptr);
}

pid_t wait3(int* status, int options, rusage* usage) noexcept {
  return wait_and_note(-1, status, options, usage);
}

pid_t wait4(pid_t child, int* status, int options, rusage* usage) noexcept {
  return wait_and_note(child, status, options, usage);
}

int waitid(idtype_t kind, id_t id, siginfo_t* info, int options) {
  look_around();
  const int result = surroundings.next_waitid(kind, id, info, options);
  if (result != 0 || info == nullptr) return result;
  if (info->si_code == CLD_EXITED) note_ending(info->si_pid, W_EXITCODE(info->si_status, 0));
  if (info->si_code == CLD_KILLED || info->si_code == CLD_DUMPED)
    note_ending(info->si_pid, W_EXITCODE(0, info->si_status));
  return result;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility pop
