#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <oclze/result.hpp>

namespace oclze {

/// Where Intel's compiler keeps the functions that kernels share.
inline constexpr std::string_view shared_code_kernel = "Intel_Symbol_Table_Void_Program";

/// For a launch that is recorded although the driver does not name its kernel.
inline constexpr const char* unnamed_kernel = "(unnamed)";

/// Sorts a driver's list, and drops that pseudo-kernel.
std::vector<std::string> sorted_kernel_names(std::vector<std::string> names);

/// Adds the kernels that do exist to a driver's refusal of a name.
Error no_such_kernel(std::string_view name, std::vector<std::string> names, Error refusal);

}  // namespace oclze
