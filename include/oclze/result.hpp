#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

#include <oclze/export.hpp>

/// Yields the value of a Result, or returns its error from the enclosing function.
#define OCLZE_TRY(...)                                                            \
  __extension__({                                                                 \
    auto oclze_tried = (__VA_ARGS__);                                             \
    if (__builtin_expect(!oclze_tried, 0)) return std::move(oclze_tried).error(); \
    *std::move(oclze_tried);                                                      \
  })

namespace oclze {

enum class ErrorKind {
  driver,            ///< A driver call failed; `Error::call` names it.
  build_failed,      ///< The compiler refused the program; see `Error::build_log`.
  invalid_argument,  ///< The caller's input is at fault.
  unsupported,       ///< This driver, device or build of oclze cannot do it.
  timeout,           ///< The device did not finish in time.
  system,            ///< The operating system refused: a file, a library, memory.
};

// NOLINTBEGIN(readability-redundant-member-init): {} lets callers omit a member without a warning.
struct Error {
  ErrorKind kind{};
  /// One line for a person. It includes `call` and `native_name` where there are any.
  std::string message{};
  /// The driver function that failed, such as "clBuildProgram"; empty if none did.
  std::string call{};
  /// What `call` returned: a `cl_int` or a `ze_result_t`.
  std::optional<std::int64_t> native_code{};
  /// The name of `native_code`, such as "CL_BUILD_PROGRAM_FAILURE".
  std::string native_name{};
  std::string build_log{};
};
// NOLINTEND(readability-redundant-member-init)

/// The message, followed by the build log if there is one.
OCLZE_API std::string to_string(const Error& error);

/// A value, or the error that took its place. A function that returns one does not throw.
///
/// As with `std::optional`, `*` and `->` require a value, and `error()` requires an error.
template <class T>
class [[nodiscard]] Result {
 public:
  template <class U = T, class = std::enable_if_t<std::is_convertible_v<U&&, T>>>
  Result(U&& value)  // NOLINT(bugprone-forwarding-reference-overload): constrained above
      : state_(std::in_place_index<0>, std::forward<U>(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  bool ok() const noexcept { return state_.index() == 0; }
  explicit operator bool() const noexcept { return ok(); }

  T& operator*() & noexcept { return *operator->(); }
  const T& operator*() const& noexcept { return *operator->(); }
  /// Returns by value, so that `for (auto x : *function())` does not dangle.
  T operator*() && { return std::move(*operator->()); }
  T* operator->() noexcept { return std::get_if<0>(&state_); }
  const T* operator->() const noexcept { return std::get_if<0>(&state_); }

  // NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved from
  T value_or(T fallback) const& { return ok() ? **this : std::move(fallback); }
  T value_or(T fallback) && { return ok() ? std::move(**this) : std::move(fallback); }

  const Error& error() const& noexcept { return *std::get_if<1>(&state_); }
  Error error() && noexcept { return std::move(*std::get_if<1>(&state_)); }

 private:
  std::variant<T, Error> state_;
};

/// Success, or an error.
template <>
class [[nodiscard]] Result<void> {
 public:
  // Written out, because `= default` would have `return {}` zero the space for an error.
  Result() noexcept : error_(std::nullopt) {}
  Result(Error error) : error_(std::move(error)) {}

  bool ok() const noexcept { return !error_; }
  explicit operator bool() const noexcept { return ok(); }
  void operator*() const noexcept {}

  const Error& error() const& noexcept { return *error_; }
  Error error() && noexcept { return std::move(*error_); }

 private:
  std::optional<Error> error_;
};

}  // namespace oclze
