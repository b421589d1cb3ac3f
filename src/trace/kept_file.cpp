#include "trace/kept_file.hpp"
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>

#include <fmt/core.h>

namespace oclze::trace {
namespace {

std::pair<dev_t, ino_t> identity_of(const Descriptor& file) {
  struct stat status {};
  fstat(file.get(), &status);
  return {status.st_dev, status.st_ino};
}

}  // namespace

KeptFile::KeptFile(Descriptor file, fs::path path, const void* mapped)
    : first_path_(std::move(path)), mapped_(mapped), identity_(identity_of(file)) {
  keep(std::move(file));
}

void KeptFile::keep(Descriptor file) {
  // A high number leaves the program the ones that it would get alone.
  const auto high = static_cast<int>(std::min(sysconf(_SC_OPEN_MAX), 1024L)) - 1;
  Descriptor moved(fcntl(file.get(), F_DUPFD_CLOEXEC, std::max(high, STDERR_FILENO + 1)));
  file_ = moved ? std::move(moved) : std::move(file);
}

bool KeptFile::is_ours(const Descriptor& file) const { return identity_of(file) == identity_; }

void KeptFile::forget_if_replaced() {
  // The number may now be one of the program's own descriptors, which must not be closed.
  if (!is_ours(file_)) file_.release();
}

const Descriptor& KeptFile::descriptor() {
  forget_if_replaced();
  if (file_) return file_;
  Descriptor again = open_file(present_path(), O_RDWR | O_NONBLOCK);
  if (is_ours(again)) keep(std::move(again));
  return file_;
}

fs::path KeptFile::present_path() const {
  struct stat status {};
  if (stat(first_path_.c_str(), &status) == 0 &&
      std::pair(status.st_dev, status.st_ino) == identity_)
    return first_path_;

  const auto start = reinterpret_cast<std::uintptr_t>(mapped_);
  const auto end = start + static_cast<std::uintptr_t>(getpagesize());
  const fs::path path = path_behind(fmt::format("/proc/self/map_files/{:x}-{:x}", start, end));
  // The file was mapped under its staging name, so only the folder is taken from there.
  return path.empty() ? first_path_ : path.parent_path() / first_path_.filename();
}

}  // namespace oclze::trace
