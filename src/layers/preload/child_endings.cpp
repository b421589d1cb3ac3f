// Only a process's parent learns of the signal that killed it. These hooks write what a parent
// learns into its child's file in the recording.

#include <sys/resource.h>
#include <sys/wait.h>

#include "layers/preload/next.hpp"
#include "layers/preload/recording_folder.hpp"
#include "trace/ending_mark.hpp"

namespace {

using oclze::preload::Next;

constinit Next<pid_t (*)(pid_t, int*, int, rusage*)> next_wait4("wait4");
constinit Next<int (*)(idtype_t, id_t, siginfo_t*, int)> next_waitid("waitid");

__attribute__((constructor)) void prepare_for_waits() {
  next_wait4.get();
  next_waitid.get();
  oclze::preload::find_folder();
}

void note_ending(pid_t child, int status) {
  if (child <= 0 || (!WIFEXITED(status) && !WIFSIGNALED(status))) return;
  oclze::preload::in_folder([&](int folder) { oclze::trace::mark_ending(folder, child, status); });
}

pid_t wait_and_note(pid_t wanted, int* given_status, int options, rusage* usage) {
  int own_status = 0;
  int* status = given_status != nullptr ? given_status : &own_status;
  const pid_t child = next_wait4.get()(wanted, status, options, usage);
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
  const int result = next_waitid.get()(kind, id, info, options);
  if (result != 0 || info == nullptr) return result;
  if (info->si_code == CLD_EXITED) note_ending(info->si_pid, W_EXITCODE(info->si_status, 0));
  if (info->si_code == CLD_KILLED || info->si_code == CLD_DUMPED)
    note_ending(info->si_pid, W_EXITCODE(0, info->si_status));
  return result;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility pop
