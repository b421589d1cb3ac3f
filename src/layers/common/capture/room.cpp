#include "layers/common/capture/room.hpp"
#include <fcntl.h>

#include <atomic>

#include "base/descriptor.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace oclze::recorder::captures {
namespace {

constinit std::atomic<std::uint64_t> booked_bytes = 0;

/// Gives the number that follows `label` in one of the kernel's files.
std::optional<std::uint64_t> number_in(const char* path, std::string_view label = "") {
  const std::string text = open_file(path, O_RDONLY).read_to_end();
  const std::size_t at = text.find(label);
  if (at == std::string::npos) return std::nullopt;
  return leading_number<std::uint64_t>(trim(std::string_view(text).substr(at + label.size())));
}

}  // namespace

std::uint64_t spare_host_memory() {
  constexpr std::uint64_t kib = 1024;
  std::uint64_t available = number_in("/proc/meminfo", "MemAvailable:").value_or(kib * kib) * kib;
  if (const auto limit = number_in("/sys/fs/cgroup/memory.max")) {
    const std::uint64_t used = number_in("/sys/fs/cgroup/memory.stat", "anon ").value_or(0);
    available = std::min(available, *limit - std::min(used, *limit));
  }
  return (available / 2) - std::min<std::uint64_t>(booked_bytes, available / 2);
}

std::shared_ptr<void> book_host_memory(std::uint64_t bytes) {
  booked_bytes += bytes;
  return {nullptr, [bytes](void* /*nothing*/) { booked_bytes -= bytes; }};
}

}  // namespace oclze::recorder::captures
