#pragma once

#include <string>

#include "ocl/loader.hpp"

/// Calls a function of a table that returns a status, and gives a Result<void>.
#define OCLZE_CL_CALL(cl, function, ...) ::oclze::ocl::check(#function, (cl).function(__VA_ARGS__))

namespace oclze::ocl {

/// "CL_INVALID_VALUE", or the number for a code that OpenCL does not define.
std::string status_name(cl_int status);

Error error_of(const char* call, cl_int status);

inline Result<void> check(const char* call, cl_int status) {
  if (status == CL_SUCCESS) return {};
  return error_of(call, status);
}

}  // namespace oclze::ocl
