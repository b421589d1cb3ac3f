#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "trace/counters.hpp"
#include "trace/reader.hpp"

namespace oclze::recording {

/// What a host's clock read at the start of a recording. The value wraps around if the recording
/// started before that host booted.
struct Origin {
  std::uint64_t ns = 0;

  /// Gives the time since the origin, or 0 for a time before it.
  std::uint64_t until(std::uint64_t later_ns) const {
    return static_cast<std::int64_t>(later_ns - ns) < 0 ? 0 : later_ns - ns;
  }
};

/// Each host's origin, by the host's name.
using Origins = std::map<std::string, Origin>;

Origins origins_of(const std::vector<trace::Process>& processes,
                   const std::vector<trace::CounterFile>& counters = {});

}  // namespace oclze::recording
