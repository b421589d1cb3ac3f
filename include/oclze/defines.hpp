#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <oclze/export.hpp>
#include <oclze/result.hpp>

namespace oclze {

/// The value of a macro that is a string literal with exactly these bytes.
struct StringLiteral {
  std::string text;
};

/// A macro for a build. Its name may have parameters, as in "MAD(a, b, c)".
struct Define {
  using Value = std::variant<std::string, StringLiteral, std::int32_t, std::uint32_t, std::int64_t,
                             std::uint64_t, float, double>;

  /// The value is OpenCL C, such as "unsigned int".
  Define(std::string_view its_name, std::string_view code)
      : name(its_name), value(std::string(code)) {}
  Define(std::string_view its_name, StringLiteral literal)
      : name(its_name), value(std::move(literal)) {}
  /// A number keeps its exact value and its type, so an unsigned one has a suffix, as in `16U`. A
  /// bool, or an integer narrower than an int, becomes an int.
  template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
  Define(std::string_view its_name, Number number) : name(its_name) {
    static_assert(!std::is_same_v<Number, long double>, "OpenCL C has no long double");
    using Long = std::conditional_t<std::is_signed_v<Number>, std::int64_t, std::uint64_t>;
    constexpr bool is_long = std::is_integral_v<Number> && sizeof number == sizeof(Long);
    value = std::conditional_t<is_long, Long, decltype(+number)>{number};
  }

  std::string name;
  Value value;
};

/// Gives the -D options for these macros, in a form that the compilers all read alike:
/// `define_options({{"TILE", 16}, {"INDEX", "unsigned int"}})`. It refuses a name that is no
/// macro's, one that has two values, and a literal or a comment that does not end.
OCLZE_API Result<std::string> define_options(const std::vector<Define>& defines);

}  // namespace oclze
