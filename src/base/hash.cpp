#include "base/hash.hpp"

#include <charconv>

#define XXH_INLINE_ALL
#include <fmt/core.h>
#include <xxhash.h>

namespace oclze {

std::optional<std::uint64_t> parse_hex(std::string_view text) {
  std::uint64_t hash = 0;
  const bool is_whole = std::from_chars(text.begin(), text.end(), hash, 16).ptr == text.end();
  return is_whole && text.size() == 16 ? std::optional(hash) : std::nullopt;
}

Hasher& Hasher::add(ByteView field) {
  const void* data = field.empty() ? "" : static_cast<const void*>(field.data());
  value_ = XXH3_64bits_withSeed(data, field.size(), value_);
  return *this;
}

std::string to_hex(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::string wide_hash(ByteView bytes) {
  const void* data = bytes.empty() ? "" : static_cast<const void*>(bytes.data());
  const XXH128_hash_t hash = XXH3_128bits(data, bytes.size());
  return to_hex(hash.high64) + to_hex(hash.low64);
}

}  // namespace oclze
