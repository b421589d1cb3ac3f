#pragma once

#include <exception>
#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include <fmt/core.h>

#include <oclze/result.hpp>

namespace oclze {

template <class... Args>
Error make_error(ErrorKind kind, fmt::format_string<Args...> format, Args&&... args) {
  return {.kind = kind, .message = fmt::format(format, std::forward<Args>(args)...)};
}

Error driver_error(std::string_view call, std::int64_t code, std::string_view code_name);

/// "<action>: <what the error number means>".
Error system_error(std::string_view action, int error_number);

/// "cannot <verb> <path>: <what the error number means>".
Error file_error(std::string_view verb, const std::filesystem::path& path, int error_number);

/// For a file from a later release.
Error newer_format(const std::filesystem::path& path, std::uint64_t found,
                   std::uint64_t newest_known);

/// Puts what was being attempted in front of the message.
Error in_context(std::string_view context, Error error);

/// For facts that a driver need not give.
template <class T>
std::optional<T> if_known(Result<T> result) {
  if (!result) return std::nullopt;
  return *std::move(result);
}

Error error_from(const std::exception& exception) noexcept;

/// Runs the body of a public function. Callers may be built without exceptions, so running out of
/// memory has to reach them as an error.
template <class Body>
auto guarded(Body&& body) noexcept -> decltype(body()) {
  try {
    return body();
  } catch (const std::exception& exception) {
    return error_from(exception);
  }
}

}  // namespace oclze
