#pragma once

#include <cstdint>
#include <memory>

namespace oclze::recorder::captures {

/// Gives the bytes of the host's memory that one more capture may take: half of what the machine
/// and the process's control group have free, less what other captures have booked.
std::uint64_t spare_host_memory();

/// Books bytes of the host's memory for as long as the result lives.
std::shared_ptr<void> book_host_memory(std::uint64_t bytes);

}  // namespace oclze::recorder::captures
