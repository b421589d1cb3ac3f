#pragma once

// What the features that hook builds have in common.

#include <algorithm>
#include <vector>

#include "layers/ocl/chain.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer {

using BuildCallback = void (*)(cl_program, void*);

/// The arguments that clBuildProgram and clCompileProgram share.
struct BuildCall {
  cl_program program;
  cl_uint device_count;
  const cl_device_id* device_list;
  BuildCallback callback;
  /// The status that the call gives if the compiler refuses the program.
  cl_int compiler_error;

  bool compiler_ran(cl_int status) const {
    return status == CL_SUCCESS || status == compiler_error;
  }

  std::vector<cl_device_id> devices() const {
    if (device_count > 0) return {device_list, device_list + device_count};
    return ocl::info<std::vector<cl_device_id>>(driver, program, CL_PROGRAM_DEVICES).value_or({});
  }

  bool is_running_on(cl_device_id device) const {
    const auto status =
        ocl::info<cl_build_status>(driver, program, device, CL_PROGRAM_BUILD_STATUS);
    return status && *status == CL_BUILD_IN_PROGRESS;
  }
  bool is_running() const {
    return std::ranges::any_of(devices(), [&](auto device) { return is_running_on(device); });
  }
};

/// Keeps a program alive during its build, since the build's callback may release it.
class HeldProgram {
 public:
  explicit HeldProgram(const BuildCall& call)
      : call_(call),
        retained_(call.callback != nullptr && driver.clRetainProgram(call.program) == CL_SUCCESS) {}
  HeldProgram(const HeldProgram&) = delete;
  HeldProgram& operator=(const HeldProgram&) = delete;
  ~HeldProgram() {
    if (retained_) driver.clReleaseProgram(call_.program);
  }

  bool is_alive() const { return call_.callback == nullptr || retained_; }

 private:
  const BuildCall& call_;
  bool retained_;
};

/// Hooks clBuildProgram and clCompileProgram. `Around(name, call, forward)` gives the call's
/// status, and `forward()` passes the call on to `Next`.
template <const Table& Next, auto Around>
void hook_builds_in_place(Table& table) {
  table.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices,
                            const char* options, BuildCallback callback, void* data) {
    return Around(name_of<&Table::clBuildProgram>,
                  {program, count, devices, callback, CL_BUILD_PROGRAM_FAILURE}, [&] {
                    return Next.clBuildProgram(program, count, devices, options, callback, data);
                  });
  };
  table.clCompileProgram = [](cl_program program, cl_uint count, const cl_device_id* devices,
                              const char* options, cl_uint header_count, const cl_program* headers,
                              const char** names, BuildCallback callback, void* data) {
    return Around(name_of<&Table::clCompileProgram>,
                  {program, count, devices, callback, CL_COMPILE_PROGRAM_FAILURE}, [&] {
                    return Next.clCompileProgram(program, count, devices, options, header_count,
                                                 headers, names, callback, data);
                  });
  };
}

}  // namespace oclze::ocl_layer
