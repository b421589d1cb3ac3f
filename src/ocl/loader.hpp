#pragma once

#include <tuple>
#include <type_traits>

#include <CL/cl_icd.h>

#include "base/loader.hpp"

namespace oclze::ocl {

/// The functions that the backend calls: the loader's, or those below a layer.
using Dispatch = cl_icd_dispatch;

/// Opens libOpenCL.so.1 on first use. A function that it lacks fails with CL_INVALID_OPERATION.
const Loader<Dispatch>& loader();

inline constexpr auto with_loader = with_table_of<loader>;

/// Fails a call as its signature allows: by its result, or by a null result and its last argument.
template <class Return, class... Args>
Return fail_with(cl_int error, [[maybe_unused]] Args... args) {
  if constexpr (std::is_same_v<Return, cl_int>) {
    return error;
  } else {
    const auto last = std::get<sizeof...(Args) - 1>(std::tuple(args...));
    if constexpr (std::is_same_v<decltype(last), cl_int* const>) {
      if (last != nullptr) *last = error;
    }
    return nullptr;
  }
}

}  // namespace oclze::ocl
