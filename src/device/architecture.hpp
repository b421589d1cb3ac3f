#pragma once

#include <cstdint>
#include <optional>

#include <oclze/architecture.hpp>

namespace oclze {

/// Takes either of the two encodings that Intel's drivers have used.
IpVersion decode_ip_version(std::uint32_t encoded);

/// Empty for a GPU that is newer than this library.
std::optional<Architecture> architecture_of(std::uint32_t encoded_ip_version);

}  // namespace oclze
