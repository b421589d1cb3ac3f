#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <oclze/bytes.hpp>

namespace oclze {

/// Sixteen lower-case digits, as a build is named in dumps and reports.
std::string to_hex(std::uint64_t hash);
/// Gives nothing unless the text is sixteen hexadecimal digits.
std::optional<std::uint64_t> parse_hex(std::string_view text);

/// Hashes a sequence of fields with XXH3. Fields do not run together: ("ab", "c") is not
/// ("a", "bc"). The values name files, so they are the same in every run.
class Hasher {
 public:
  Hasher& add(ByteView field);
  Hasher& add_number(std::uint64_t field) { return add({&field, sizeof field}); }

  std::uint64_t value() const { return value_; }
  std::string hex() const { return to_hex(value_); }

 private:
  std::uint64_t value_ = 0;
};

/// 128 bits of XXH3 as 32 lower-case digits, for where a collision would give a wrong answer.
std::string wide_hash(ByteView bytes);

}  // namespace oclze
