#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <oclze/result.hpp>

namespace oclze {

/// Sorts a driver's list, and drops the pseudo-kernel in which Intel's compiler keeps shared code.
std::vector<std::string> sorted_kernel_names(std::vector<std::string> names);

/// Adds the kernels that do exist to a driver's refusal of a name.
Error no_such_kernel(std::string_view name, std::vector<std::string> names, Error refusal);

}  // namespace oclze
