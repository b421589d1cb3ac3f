#include "run/children.hpp"
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.hpp"
#include "base/numbers.hpp"
#include "base/process_status.hpp"

namespace oclze::run {

std::map<pid_t, Child> list_children() {
  std::map<pid_t, Child> children;
  // The search takes as long as the machine has processes, and there is seldom a child to find.
  if (siginfo_t ended{}; waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0)
    return children;
  for (const fs::path& entry : list_folder("/proc")) {
    const pid_t id = parse_number<pid_t>(entry.filename().native()).value_or(0);
    const auto status = id != 0 ? status_of_process(id) : std::nullopt;
    if (status && status->parent == getpid()) children[id] = {status->name, status->state == 'Z'};
  }
  return children;
}

}  // namespace oclze::run
