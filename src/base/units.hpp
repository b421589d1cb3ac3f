#pragma once

#include <cstdint>
#include <string>

namespace oclze {

/// Three significant digits, in the unit that suits: "870 ns", "12.3 us", "1.70 s".
std::string format_duration(std::uint64_t ns);

/// Likewise: "512 B", "64.0 KiB", "15.9 GiB".
std::string format_bytes(std::uint64_t bytes);

}  // namespace oclze
