#include "cache/lock.hpp"
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <thread>

#include "base/error.hpp"
#include "base/process_status.hpp"
#include "base/settings.hpp"

namespace oclze::cache {
namespace {

using namespace std::chrono_literals;

std::string start_of(const Descriptor& file) {
  std::array<char, 128> text{};
  const auto size = pread(file.get(), text.data(), text.size(), 0);
  return {text.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

/// By Ctrl-Z or a debugger. The id of a holder in another container may name some other process
/// here, which at worst costs a compilation.
bool holder_is_stopped(const Descriptor& lock) {
  const auto holder = parse_count(start_of(lock));
  if (!holder) return false;
  const auto status = status_of_process(static_cast<pid_t>(*holder));
  return status && (status->state == 'T' || status->state == 't');
}

}  // namespace

Lock::Lock(const fs::path& path)
    : path_(path), file_(open_file(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_NONBLOCK, 0600)) {}

Lock::~Lock() {
  if (held_ && is_in_place()) unlink(path_.c_str());
  // Closing would not do: a child that the host has forked shares the lock.
  if (file_) flock(file_.get(), LOCK_UN);
}

Result<std::unique_ptr<Lock>> Lock::take(const fs::path& path, std::chrono::milliseconds patience) {
  std::unique_ptr<Lock> lock(new Lock(path));
  if (!lock->file_) {
    const int cause = errno;
    return system_error("cannot write to " + path.parent_path().native(), cause);
  }
  lock->held_ = lock->wait(patience) && lock->is_in_place();
  if (!lock->held_) return std::unique_ptr<Lock>();

  // Of one width, so that it covers a dead holder's.
  const std::string id = fmt::format("{:10}\n", getpid());
  if (!exceeds_file_size_limit(id.size())) lock->file_.write_all(id);
  return lock;
}

/// It polls, since only a signal could end a blocking flock.
bool Lock::wait(std::chrono::milliseconds patience) const {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  // A tracer stops its process all the time, so one sighting says nothing.
  constexpr int sightings_needed = 25;
  int sightings = 0;
  for (auto pause = 1ms; flock(file_.get(), LOCK_EX | LOCK_NB) != 0;
       pause = std::min(2 * pause, 20ms)) {
    if (errno != EWOULDBLOCK && errno != EINTR) {
      unlink(path_.c_str());
      return false;
    }
    sightings = holder_is_stopped(file_) ? sightings + 1 : 0;
    if (sightings == sightings_needed || !is_in_place() ||
        std::chrono::steady_clock::now() >= deadline) {
      return false;
    }
    std::this_thread::sleep_for(pause);
  }
  return true;
}

bool Lock::is_in_place() const {
  struct stat opened {};
  struct stat named {};
  return fstat(file_.get(), &opened) == 0 && lstat(path_.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace oclze::cache
