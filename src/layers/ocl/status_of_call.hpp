#pragma once

#include <tuple>

#include "layers/ocl/chain.hpp"

namespace oclze::ocl_layer {

template <class... Args>
concept EndsInStatus =
    std::is_same_v<std::tuple_element_t<sizeof...(Args), std::tuple<void, Args...>>, cl_int*>;

/// clSVMAlloc has no status, and fails by giving null.
template <auto Slot, class Return>
bool is_refused_svm([[maybe_unused]] Return result) {
  if constexpr (std::string_view(name_of<Slot>) == "clSVMAlloc") return result == nullptr;
  return false;
}

/// Makes a call, and gives its result with its status, even where the program does not ask for
/// that. A function that has no status gives CL_SUCCESS, and one that returns nothing gives that
/// too.
template <class Return, class... Args>
[[gnu::always_inline]] inline auto call_for_status(Return (*function)(Args...), Args... args) {
  if constexpr (std::is_void_v<Return>) {
    function(args...);
    return std::pair<cl_int, cl_int>(CL_SUCCESS, CL_SUCCESS);
  } else if constexpr (std::is_same_v<Return, cl_int> || !EndsInStatus<Args...>) {
    const Return result = function(args...);
    if constexpr (std::is_same_v<Return, cl_int>) {
      return std::pair(result, result);
    } else {
      return std::pair<Return, cl_int>(result, CL_SUCCESS);
    }
  } else {
    cl_int own = CL_SUCCESS;
    std::tuple arguments(args...);
    cl_int*& status = std::get<sizeof...(Args) - 1>(arguments);
    if (status == nullptr) status = &own;
    const Return result = std::apply(function, arguments);
    return std::pair(result, *status);
  }
}

}  // namespace oclze::ocl_layer
