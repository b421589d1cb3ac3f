#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <oclze/bytes.hpp>

namespace oclze::cache {

inline constexpr std::uint64_t format_version = 1;
inline constexpr std::string_view entry_magic = "oclzeprg";

/// What a good build left.
struct Entry {
  Bytes binary;
  std::string log;
  /// What the driver knew of the kernels' arguments, in the backend's own form.
  std::string arguments;

  bool operator==(const Entry&) const = default;
};

/// An entry's file. docs/formats/cache.md has the layout.
std::string encode(std::string_view key, const Entry& entry);

/// Empty unless the file is whole, of this version, and was written for this key.
std::optional<Entry> decode(std::string_view key, std::string_view file);

}  // namespace oclze::cache
