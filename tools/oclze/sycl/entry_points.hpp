#pragma once

#include <string>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/result.hpp>

namespace oclze::sycl {

/// Lists the kernels of a SPIR-V module. It refuses a module that is cut short.
Result<std::vector<std::string>> entry_points(ByteView module);

/// Gives the module with only these kernels, so that a compiler drops the code of the others.
std::string with_only(ByteView module, const std::vector<std::string>& kernels);

}  // namespace oclze::sycl
