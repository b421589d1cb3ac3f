#pragma once

#include <string>

#include "ze/loader.hpp"

/// Calls a function of a table, and gives a Result<void>.
#define OCLZE_ZE_CALL(table, function, ...) \
  ::oclze::ze::check(#function, (table).function(__VA_ARGS__))

namespace oclze::ze {

/// "ZE_RESULT_ERROR_DEVICE_LOST", or the number for a code that is newer than this library.
std::string status_name(ze_result_t status);

Error error_of(const char* call, ze_result_t status);

/// The compiler ran, and refused the module.
inline bool is_build_failure(ze_result_t status) {
  return status == ZE_RESULT_ERROR_MODULE_BUILD_FAILURE ||
         status == ZE_RESULT_ERROR_MODULE_LINK_FAILURE;
}

inline Result<void> check(const char* call, ze_result_t status) {
  if (status == ZE_RESULT_SUCCESS) return {};
  return error_of(call, status);
}

/// Refuses a null handle. Without its validation layer, the loader would crash on one.
inline Result<void> require(const void* handle, const char* what) {
  if (handle != nullptr) return {};
  return make_error(ErrorKind::invalid_argument, "the {} is null", what);
}

}  // namespace oclze::ze
