#include "c/call.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>

#include <oclze/version.hpp>

#include "base/text.hpp"

namespace oclze::c {
namespace {

/// Exit handlers run after the thread's destructors, so its error is emptied and never destroyed.
Error& last_error() {
  alignas(Error) thread_local std::array<std::byte, sizeof(Error)> room;
  thread_local auto* const error = new (room.data()) Error();
  struct Emptier {
    ~Emptier() { std::exchange(*error, {}); }
  };
  thread_local const Emptier emptier;
  return *error;
}

static_assert(static_cast<int>(ErrorKind::driver) + 1 == OCLZE_ERROR_DRIVER &&
              static_cast<int>(ErrorKind::system) + 1 == OCLZE_ERROR_SYSTEM);

}  // namespace

Call::Call(const char* function, const char* names,
           std::initializer_list<const void*> arguments) noexcept
    : function_(function), names_(names) {
  const auto* found = std::ranges::find(arguments, nullptr);
  if (found != arguments.end()) null_argument_ = found - arguments.begin();
}

Result<void> Call::check_arguments() const {
  if (!null_argument_) return {};
  return make_error(ErrorKind::invalid_argument, "'{}' is null",
                    split(names_, ", ")[*null_argument_]);
}

oclze_status Call::status_of(Result<void> outcome) const noexcept {
  if (outcome) return OCLZE_SUCCESS;
  last_error() = guarded([&]() -> Result<void> {
                   return in_context(function_, std::move(outcome).error());
                 }).error();
  return static_cast<int>(last_error().kind) + 1;
}

}  // namespace oclze::c

const char* oclze_error_message() { return oclze::c::last_error().message.c_str(); }
const char* oclze_error_build_log() { return oclze::c::last_error().build_log.c_str(); }
int64_t oclze_error_native_code() { return oclze::c::last_error().native_code.value_or(0); }

const char* oclze_version() { return oclze::version().data(); }

void oclze_free(void* memory) { std::free(memory); }
