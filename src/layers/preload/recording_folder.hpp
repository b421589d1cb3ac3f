#pragma once

// The hooks that use this may run in a signal handler or after vfork. So it allocates nothing and
// takes no lock.

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

namespace oclze::preload {

/// The recording's folder has two names, of which one survives a rename.
inline constinit std::array<std::array<char, PATH_MAX>, 2> folder_names{};

/// Reads the names from the environment, before the program can change that.
inline void find_folder() {
  // Only `oclze run` sets both. Without it, the folder may be that of an earlier run.
  const char* link = std::getenv("OCLZE_RECORD_LINK");
  const char* folder = std::getenv("OCLZE_RECORD_DIR");
  if (link == nullptr || folder == nullptr) return;
  // The children of our own helper are no part of the run.
  if (std::strcmp(program_invocation_short_name, "oclze-compile") == 0) return;
  std::strncpy(folder_names[0].data(), link, PATH_MAX - 1);
  std::strncpy(folder_names[1].data(), folder, PATH_MAX - 1);
}

/// Calls `work` with a descriptor of the folder, under each of its names. It keeps errno.
template <class Work>
void in_folder(Work&& work) {
  if (folder_names[0][0] == '\0') return;
  const int kept_errno = errno;
  // No file of ours may take the number of a closed standard stream, which a thread may use.
  std::array<int, 3> streams{};
  for (int& stream : streams) stream = open("/", O_PATH | O_CLOEXEC);
  for (const auto& name : folder_names) {
    const int folder = open(name.data(), O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) continue;
    work(folder);
    close(folder);
  }
  for (const int stream : streams) {
    if (stream >= 0) close(stream);
  }
  errno = kept_errno;
}

}  // namespace oclze::preload
