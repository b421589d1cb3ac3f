#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <oclze/bytes.hpp>

namespace oclze {

std::string_view trim(std::string_view text);
std::string to_lower(std::string_view text);
bool contains(std::string_view text, std::string_view part);

/// The non-empty pieces between any of the separators.
std::vector<std::string> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);

std::string_view as_text(ByteView bytes);
std::string_view without_byte_order_mark(std::string_view text);

/// The length of the well-formed UTF-8 character that `text` starts with, or 0.
std::size_t utf8_length(std::string_view text);

/// Makes text safe on one line of a terminal: controls and malformed UTF-8 become `\xNN`.
std::string printable(std::string_view text);

}  // namespace oclze
