#include "base/descriptor.hpp"
#include <fcntl.h>

#include <fmt/core.h>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"

namespace oclze {
namespace {

struct Opening {
  ForkSafeMutex mutex;
};

}  // namespace

std::array<Descriptor, 3> occupy_closed_streams() {
  std::array taken{Descriptor(-1), Descriptor(-1), Descriptor(-1)};
  for (Descriptor& each : taken) {
    Descriptor lowest(open("/", O_PATH | O_CLOEXEC));
    if (!lowest || lowest.get() > STDERR_FILENO) break;
    each = std::move(lowest);
  }
  return taken;
}

Descriptor open_file(const std::filesystem::path& path, int flags, unsigned mode) {
  // Moving the descriptor afterwards would be too late, since another thread may print at any time.
  // The lock keeps one thread from freeing those numbers while another relies on them being taken.
  const std::lock_guard lock(immortal<Opening>().mutex);
  const auto streams = occupy_closed_streams();
  return Descriptor(open(path.c_str(), flags | O_CLOEXEC, mode));
}

std::filesystem::path path_behind(const std::filesystem::path& link) {
  std::error_code ignored;
  return std::filesystem::read_symlink(link, ignored);
}

std::filesystem::path proc_link_of(const Descriptor& file) {
  return fmt::format("/proc/{}/fd/{}", getpid(), file.get());
}

}  // namespace oclze
