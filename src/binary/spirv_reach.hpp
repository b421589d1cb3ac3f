#pragma once

#include <string_view>

#include <oclze/bytes.hpp>

namespace oclze::binary {

/// What a kernel may use, itself or in the functions that it calls. It errs towards true.
struct SpirvReach {
  /// A variable at program scope that is not constant.
  bool has_program_variables = false;
  /// Its place in a work-group or a sub-group, their sizes, local memory, an atomic, or a function
  /// that is not in the module.
  bool depends_on_group = false;
};

SpirvReach spirv_reach(ByteView module, std::string_view kernel);

}  // namespace oclze::binary
