#include "dump/json.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"

namespace oclze::dump {

Json::Json(std::string_view text) : text_("\"") {
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const auto lead = static_cast<unsigned char>(text.front());
    if (length == 0) {
      text_ += "\\ufffd";
    } else if (lead < 0x20) {
      text_ += fmt::format("\\u{:04x}", lead);
    } else {
      if (lead == '"' || lead == '\\') text_ += '\\';
      text_ += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  text_ += '"';
}

Json Json::array(const std::vector<Json>& items) {
  std::vector<std::string> texts(items.size());
  std::ranges::transform(items, texts.begin(), &Json::text);
  return block('[', texts, ']');
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  std::vector<std::string> texts;
  for (const auto& [key, value] : members) texts.push_back(Json(key).text() + ": " + value.text());
  return block('{', texts, '}');
}

Json Json::block(char open, const std::vector<std::string>& items, char close) {
  Json result;
  result.text_ = open;
  // Line breaks inside strings are escaped, so every one here is layout.
  for (const auto& line : split(join(items, ",\n"), "\n")) result.text_ += "\n  " + line;
  if (!items.empty()) result.text_ += '\n';
  result.text_ += close;
  return result;
}

}  // namespace oclze::dump
