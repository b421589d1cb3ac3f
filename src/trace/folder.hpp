#pragma once

#include <string>

#include "base/files.hpp"

namespace oclze::trace {

namespace layout {
/// Says which run the recording belongs to, and marks the folder as one.
inline constexpr const char* session = "session";
/// One character, which running processes watch: 'p' while paused.
inline constexpr const char* control = "control";
inline constexpr const char* dump = "dump";
/// A file for each device that `oclze run --monitor` sampled.
inline constexpr const char* monitor = "monitor";
/// A mark for each MPI rank that has started, and for each that has ended.
inline constexpr const char* ranks = "ranks";
/// Marks a folder that was removed during the run, and made again by a later process.
inline constexpr const char* removed = "removed";
/// The .icd files for a loader that took the place of the program's.
inline constexpr const char* drivers = "opencl-drivers";
}  // namespace layout

std::string host_name();
std::uint64_t unix_time_ns();

bool is_recording_of(const fs::path& folder, const std::string& session);

/// Makes `folder` the recording of this session, or joins it if it already is. False if it holds
/// anything else, which is then left as it is.
Result<bool> join_recording(const fs::path& folder, const std::string& session, bool paused);

/// The folder's own name, then that with "-2", "-3" and so on.
fs::path numbered(const fs::path& folder, std::size_t attempt);

/// Says why a path is not a recording.
Result<void> check_recording(const fs::path& folder);

Result<void> set_paused(const fs::path& folder, bool paused);

}  // namespace oclze::trace
