#pragma once

#include <algorithm>
#include <cstdint>

namespace oclze::trace {

/// Gives the space that a process's file must leave free for the program. That is as much as the
/// file has taken, up to 1 GiB, and at least 64 MiB or a quarter of a smaller disk.
constexpr std::uint64_t disk_reserve(std::uint64_t disk_bytes, std::uint64_t file_bytes) {
  constexpr std::uint64_t mib = 1 << 20;
  return std::clamp(file_bytes, std::min(64 * mib, disk_bytes / 4), 1024 * mib);
}

}  // namespace oclze::trace
