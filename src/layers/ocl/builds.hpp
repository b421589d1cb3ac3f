#pragma once

// What the features that hook builds have in common.

#include <vector>

#include "base/includes.hpp"
#include "layers/ocl/chain.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer {

using BuildCallback = void (*)(cl_program, void*);

/// Gives the devices that a call names, or else those of the program.
inline std::vector<cl_device_id> devices_of(cl_program program, cl_uint count,
                                            const cl_device_id* devices) {
  if (count > 0 && devices != nullptr) return {devices, devices + count};
  return ocl::info<std::vector<cl_device_id>>(driver, program, CL_PROGRAM_DEVICES).value_or({});
}

/// Gives the headers that are passed to clCompileProgram.
inline std::vector<IncludedFile> headers_of(cl_uint count, const cl_program* headers,
                                            const char** names) {
  std::vector<IncludedFile> files;
  for (cl_uint i = 0; headers != nullptr && names != nullptr && i < count; ++i) {
    if (names[i] != nullptr)
      files.push_back(
          {names[i], ocl::info<std::string>(driver, headers[i], CL_PROGRAM_SOURCE).value_or("")});
  }
  return files;
}

}  // namespace oclze::ocl_layer
