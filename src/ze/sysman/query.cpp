#include "ze/sysman/query.hpp"

#include "base/add_once.hpp"
#include "base/text.hpp"

namespace oclze::ze::sysman {

Absence absence_of(const Error& error) {
  switch (error.native_code.value_or(ZE_RESULT_ERROR_UNSUPPORTED_FEATURE)) {
    case ZE_RESULT_ERROR_UNINITIALIZED:
    case ZE_RESULT_ERROR_NOT_AVAILABLE:
    case ZE_RESULT_ERROR_DEPENDENCY_UNAVAILABLE:
    case ZE_RESULT_ERROR_UNSUPPORTED_VERSION:
    case ZE_RESULT_ERROR_UNSUPPORTED_FEATURE: return Absence::unsupported;
    case ZE_RESULT_ERROR_INSUFFICIENT_PERMISSIONS: return Absence::needs_permission;
    case ZE_RESULT_ERROR_DEVICE_REQUIRES_RESET:
    case ZE_RESULT_ERROR_DEVICE_LOST: return Absence::device_lost;
    default: return Absence::failed;
  }
}

Absence Query::absence(const Error& error) {
  const Absence reason = absence_of(error);
  if (reason == Absence::failed) add_once(notes_, error.message);
  return reason;
}

Reading<double> Query::advance(const Counter& counter, Count now) {
  const Count before = std::exchange(last_counts_.try_emplace(counter, now).first->second, now);
  if (now.timestamp <= before.timestamp || now.value < before.value) return Absence::no_interval;
  return static_cast<double>(now.value - before.value) /
         static_cast<double>(now.timestamp - before.timestamp);
}

Reading<std::string> unless_unknown(std::string_view text) {
  // Older specifications spell it the second way.
  const std::string word = to_lower(trim(text));
  if (word.empty() || word == "unknown" || word == "unkown") return Absence::unknown;
  return std::string(trim(text));
}

Reading<std::string> name_of(std::uint32_t value, std::initializer_list<const char*> names) {
  constexpr std::uint32_t no_such_value = 0x7FFFFFFF;  // Intel gives it for system memory's type.
  if (value == no_such_value) return Absence::unknown;
  return value < names.size() ? unless_unknown(names.begin()[value]) : std::to_string(value);
}

}  // namespace oclze::ze::sysman
