#pragma once

// What the program has set on each of its kernels. The feature `kernel_states` fills it in.

#include <map>

#include "layers/common/passed.hpp"
#include "layers/ocl/chain.hpp"

namespace oclze::ocl_layer {

struct KernelState {
  std::vector<recorder::Passed> arguments;
  /// Says for each argument that is an address whether it was passed as USM, and not as SVM.
  std::map<cl_uint, bool> is_usm;
  std::map<cl_kernel_exec_info, recorder::Passed> exec_info;
};

KernelState state_of(cl_kernel kernel);

/// Sets all of that on another kernel, through the table.
Result<void> copy_state(cl_kernel from, cl_kernel to, const Table& table);

}  // namespace oclze::ocl_layer
