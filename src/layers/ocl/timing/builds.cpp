#include "layers/ocl/builds.hpp"

#include <algorithm>

#include "layers/common/recorder.hpp"
#include "layers/ocl/timing/hooks.hpp"

namespace oclze::ocl_layer::timing {
namespace {

enum class Outcome { refused, finished, in_background };

/// Records the time of `build()`, which gives its Outcome.
template <class Build>
void record_build(const char* name, Build&& build) {
  trace::Slot slot;
  recorder::shielded([&] { slot = recorder::begin({trace::Activity::build, Api::opencl, name}); });
  const std::uint64_t start_ns = host_time_ns();
  const Outcome outcome = build();
  if (outcome == Outcome::refused) slot.set_state(trace::State::refused);
  if (outcome == Outcome::finished) recorder::finish_on_host(slot, start_ns);
  if (outcome == Outcome::in_background)
    recorder::shielded(
        [&] { recorder::finish_untimed(slot, "a build goes on in the background"); });
}

/// The arguments that clBuildProgram and clCompileProgram share.
struct BuildCall {
  cl_program program;
  cl_uint device_count;
  const cl_device_id* devices;
  BuildCallback callback;
  /// The status that the call gives if the compiler refuses the program.
  cl_int compiler_error;

  bool is_running() const {
    return std::ranges::any_of(
        devices_of(program, device_count, devices), [&](cl_device_id device) {
          const auto status =
              ocl::info<cl_build_status>(driver, program, device, CL_PROGRAM_BUILD_STATUS);
          return status && *status == CL_BUILD_IN_PROGRESS;
        });
  }
};

template <class Forward>
cl_int build_in_place(const char* name, const BuildCall& call, Forward&& forward) {
  // Only a build with a callback may go on after its call has returned, and that may release the
  // program.
  const bool is_held =
      call.callback != nullptr && driver.clRetainProgram(call.program) == CL_SUCCESS;
  cl_int status = CL_SUCCESS;
  record_build(name, [&] {
    status = forward();
    if (status != CL_SUCCESS && status != call.compiler_error) return Outcome::refused;
    bool is_running = false;
    if (is_held) recorder::shielded([&] { is_running = call.is_running(); });
    return is_running ? Outcome::in_background : Outcome::finished;
  });
  if (is_held) driver.clReleaseProgram(call.program);
  return status;
}

}  // namespace

void hook_builds(Table& table) {
  table.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices,
                            const char* options, BuildCallback callback, void* data) {
    return build_in_place(
        name_of<&Table::clBuildProgram>,
        {program, count, devices, callback, CL_BUILD_PROGRAM_FAILURE},
        [&] { return next.clBuildProgram(program, count, devices, options, callback, data); });
  };
  table.clCompileProgram = [](cl_program program, cl_uint count, const cl_device_id* devices,
                              const char* options, cl_uint header_count, const cl_program* headers,
                              const char** names, BuildCallback callback, void* data) {
    return build_in_place(name_of<&Table::clCompileProgram>,
                          {program, count, devices, callback, CL_COMPILE_PROGRAM_FAILURE}, [&] {
                            return next.clCompileProgram(program, count, devices, options,
                                                         header_count, headers, names, callback,
                                                         data);
                          });
  };
  table.clLinkProgram = [](auto... args) {
    cl_program linked = nullptr;
    record_build(name_of<&Table::clLinkProgram>, [&] {
      linked = next.clLinkProgram(args...);
      return linked != nullptr ? Outcome::finished : Outcome::refused;
    });
    return linked;
  };
}

}  // namespace oclze::ocl_layer::timing
