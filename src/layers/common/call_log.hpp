#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace oclze::recorder {

/// Puts a call and its arguments into words, for the call log.
class LoggedCall {
 public:
  explicit LoggedCall(std::string_view function) : text_(function) { text_ += '('; }

  template <class Value>
  void add(const Value& value) {
    if constexpr (std::is_same_v<Value, const char*>) {
      add_string(value);
    } else if constexpr (std::is_pointer_v<Value>) {
      add_text(address_of(reinterpret_cast<const void*>(value)));
    } else if constexpr (std::is_enum_v<Value>) {
      add_text(std::to_string(number_in(&value, sizeof value)));
    } else if constexpr (std::is_arithmetic_v<Value>) {
      add_text(std::to_string(value));
    } else {
      add_text("{...}");
    }
  }
  void add_text(std::string_view text);
  void add_kernel(const void* handle, std::string_view name);
  /// Shows a kernel's argument by its bits, if it is short enough to be a number.
  void add_value_at(const void* address, std::size_t size);

  /// Writes the call before the driver gets it, so that a crash leaves it in the log.
  void write();
  static void write_result(std::string_view result);

  static std::string address_of(const void* address);

 private:
  static std::uint64_t number_in(const void* address, std::size_t size);
  void add_string(const char* text);

  std::string text_;
};

}  // namespace oclze::recorder
