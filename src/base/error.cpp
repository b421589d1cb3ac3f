#include "base/error.hpp"

#include <new>
#include <system_error>

#include "base/text.hpp"

namespace oclze {

std::string to_string(const Error& error) {
  const std::string_view log = trim(error.build_log);
  return log.empty() ? error.message : fmt::format("{}\n{}", error.message, log);
}

Error driver_error(std::string_view call, std::int64_t code, std::string_view code_name) {
  return {.kind = ErrorKind::driver,
          .message = fmt::format("{} failed with {}", call, code_name),
          .call = std::string(call),
          .native_code = code,
          .native_name = std::string(code_name)};
}

Error system_error(std::string_view action, int error_number) {
  return make_error(ErrorKind::system, "{}: {}", action,
                    std::generic_category().message(error_number));
}

Error file_error(std::string_view verb, const std::filesystem::path& path, int error_number) {
  return system_error(fmt::format("cannot {} {}", verb, path.native()), error_number);
}

Error newer_format(const std::filesystem::path& path, std::uint64_t found,
                   std::uint64_t newest_known) {
  return make_error(ErrorKind::unsupported,
                    "{} has format version {}, and this oclze reads up to {}", path.native(), found,
                    newest_known);
}

Error in_context(std::string_view context, Error error) {
  error.message = fmt::format("{}: {}", context, error.message);
  return error;
}

Error error_from(const std::exception& exception) noexcept {
  try {
    if (dynamic_cast<const std::bad_alloc*>(&exception) == nullptr) {
      return {.kind = ErrorKind::system, .message = exception.what()};
    }
  } catch (const std::bad_alloc&) {
    // No room for the message either.
  }
  // Short enough to live inside the string, so this cannot fail.
  return {.kind = ErrorKind::system, .message = "out of memory"};
}

}  // namespace oclze
