#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace oclze::dump {

/// The text of a JSON value. The library writes one small document and reads none, which does not
/// justify making everyone who builds it install a JSON library.
class Json {
 public:
  Json() = default;
  /// Bytes that are not UTF-8 become U+FFFD.
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(std::integral auto number) : text_(std::to_string(number)) {}
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

  static Json array(const std::vector<Json>& items);
  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members);

  const std::string& text() const { return text_; }

 private:
  static Json block(char open, const std::vector<std::string>& items, char close);

  std::string text_ = "null";
};

}  // namespace oclze::dump
