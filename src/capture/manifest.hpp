#pragma once

#include <oclze/result.hpp>

#include "capture/launch.hpp"

namespace oclze::capture {

inline constexpr std::uint64_t format_version = 1;

/// Describes a launch whose blobs have been stored.
std::string write_manifest(const Launch& launch);

/// Gives a launch whose blobs are not loaded. Each index and size in it agrees with the others.
Result<Launch> read_manifest(std::string_view text);

}  // namespace oclze::capture
