#include "layers/ocl/programs.hpp"

#include <cstring>
#include <map>

#include "base/immortal.hpp"
#include "dump/dump.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/recorder.hpp"
#include "layers/ocl/extensions.hpp"
#include "layers/ocl/layer.hpp"
#include "ocl/dump.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer {
namespace {

/// Kept only while dumping, and until the handle is reused.
struct ProgramFacts {
  SpecializationConstants constants;
  std::map<cl_device_id, std::uint64_t> dumped;
};

auto& programs() { return immortal<recorder::ByHandle<cl_program, ProgramFacts>>(); }

constinit std::atomic<std::uint64_t> builds{0};

/// Takes a program that has just been made, perhaps at the address of an older one.
cl_program as_new(cl_program program) {
  recorder::shielded([&] { programs().take(program); });
  return program;
}

void dump_for(cl_program program, cl_device_id device, std::optional<std::uint64_t> duration_ns) {
  dump::if_wanted([&]() -> Result<void> {
    const auto constants = programs().get(program).constants;
    const std::uint64_t id =
        OCLZE_TRY(ocl::dump_program(next, program, device, constants, duration_ns));
    programs().change(program, [&](auto& known) { known.dumped[device] = id; });
    return {};
  });
}

/// Times a build. `build` does it, and gives the program if the compiler ran. `examine` has that
/// dumped, or found to be still building; no callback may have released it.
template <class Build>
void record_build(const char* name, cl_uint count, const cl_device_id* list, bool examine,
                  Build&& build) {
  trace::Slot slot;
  recorder::shielded([&] { slot = recorder::begin({trace::Activity::build, Api::opencl, name}); });
  const std::uint64_t start_ns = host_time_ns();
  cl_program program = build();
  const std::uint64_t duration_ns = host_time_ns() - start_ns;
  ++builds;
  if (program == nullptr) return slot.set_state(trace::State::refused);
  recorder::finish_on_host(slot, start_ns);
  if (!examine) return;

  recorder::shielded([&] {
    if (dump::wanted()) programs().change(program, [](auto& known) { known.dumped.clear(); });
    const auto devices =
        count > 0
            ? std::vector(list, list + count)
            : ocl::info<std::vector<cl_device_id>>(next, program, CL_PROGRAM_DEVICES).value_or({});
    for (cl_device_id device : devices) {
      const auto status =
          ocl::info<cl_build_status>(next, program, device, CL_PROGRAM_BUILD_STATUS);
      if (status.value_or(CL_BUILD_NONE) == CL_BUILD_IN_PROGRESS) {
        // It is dumped at its first launch.
        recorder::finish_untimed(slot, "a build goes on in the background");
      } else {
        dump_for(program, device, duration_ns);
      }
    }
  });
}

using Notify = void (*)(cl_program, void*);

/// For a call that takes the program to build. `failure` is what it gives if the compiler refuses.
template <class Call>
cl_int build_in_place(const char* name, cl_int failure, cl_program program, cl_uint count,
                      const cl_device_id* devices, Notify notify, Call&& call) {
  cl_int status = CL_SUCCESS;
  const bool retained = notify != nullptr && next.clRetainProgram(program) == CL_SUCCESS;
  record_build(name, count, devices, notify != nullptr ? retained : dump::wanted(), [&] {
    status = call();
    return status == CL_SUCCESS || status == failure ? program : nullptr;
  });
  if (retained) next.clReleaseProgram(program);
  return status;
}

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, Notify notify, void* data) {
  return build_in_place(
      "clBuildProgram", CL_BUILD_PROGRAM_FAILURE, program, count, devices, notify,
      [&] { return next.clBuildProgram(program, count, devices, options, notify, data); });
}

cl_int compile_program(cl_program program, cl_uint count, const cl_device_id* devices,
                       const char* options, cl_uint header_count, const cl_program* headers,
                       const char** names, Notify notify, void* data) {
  return build_in_place("clCompileProgram", CL_COMPILE_PROGRAM_FAILURE, program, count, devices,
                        notify, [&] {
                          return next.clCompileProgram(program, count, devices, options,
                                                       header_count, headers, names, notify, data);
                        });
}

cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint input_count, const cl_program* inputs,
                        Notify notify, void* data, cl_int* status) {
  cl_program linked = nullptr;
  record_build("clLinkProgram", count, devices, notify == nullptr && dump::wanted(), [&] {
    return linked = as_new(next.clLinkProgram(context, count, devices, options, input_count, inputs,
                                              notify, data, status));
  });
  return linked;
}

cl_program create_from_il(cl_context context, const void* il, size_t size, cl_int* status) {
  return as_new(next.clCreateProgramWithIL(context, il, size, status));
}

cl_program create_from_il_by_name(cl_context context, const void* il, size_t size, cl_int* status) {
  const auto function = drivers_own(create_from_il, context, "clCreateProgramWithILKHR");
  return function != nullptr ? as_new(function(context, il, size, status))
                             : refuse(status, CL_INVALID_CONTEXT);
}

template <class Function>
cl_int set_constant_with(Function function, cl_program program, cl_uint id, size_t size,
                         const void* value) {
  const cl_int status = function(program, id, size, value);
  if (status != CL_SUCCESS || size > sizeof(std::uint64_t)) return status;
  SpecializationConstant constant(id, std::uint64_t{0});
  constant.size = static_cast<std::uint32_t>(size);
  std::memcpy(&constant.bits, value, size);
  recorder::shielded([&] {
    programs().change(program, [&](auto& known) {
      std::erase_if(known.constants, [&](const auto& other) { return other.id == id; });
      known.constants.push_back(constant);
    });
  });
  return status;
}

cl_int set_constant(cl_program program, cl_uint id, size_t size, const void* value) {
  return set_constant_with(next.clSetProgramSpecializationConstant, program, id, size, value);
}

/// SYCL looks this core function up by name on a platform older than OpenCL 2.2.
cl_int set_constant_by_name(cl_program program, cl_uint id, size_t size, const void* value) {
  const auto function = drivers_own(set_constant, program, "clSetProgramSpecializationConstant");
  return function != nullptr ? set_constant_with(function, program, id, size, value)
                             : CL_INVALID_PROGRAM;
}

}  // namespace

std::uint64_t builds_so_far() { return builds.load(std::memory_order_relaxed); }

std::optional<std::uint64_t> dumped_build_of(cl_kernel kernel, cl_device_id device) {
  if (!dump::wanted()) return std::nullopt;
  const auto program = ocl::info<cl_program>(next, kernel, CL_KERNEL_PROGRAM);
  if (!program) return std::nullopt;
  const auto look_up = [&]() -> std::optional<std::uint64_t> {
    const auto dumped = programs().get(*program).dumped;
    const auto found = dumped.find(device);
    return found != dumped.end() ? std::optional(found->second) : std::nullopt;
  };
  if (!look_up()) dump_for(*program, device, std::nullopt);
  return look_up();
}

void* program_extension(std::string_view name) {
  if (!dump::wanted()) return nullptr;
  if (name == "clCreateProgramWithILKHR") return as_address(create_from_il_by_name);
  return name == "clSetProgramSpecializationConstant" ? as_address(set_constant_by_name) : nullptr;
}

void intercept_programs(Dispatch& table) {
  table.clBuildProgram = build_program;
  table.clCompileProgram = compile_program;
  table.clLinkProgram = link_program;
  if (!dump::wanted()) return;
  table.clCreateProgramWithIL = create_from_il;
  table.clSetProgramSpecializationConstant = set_constant;
}

}  // namespace oclze::ocl_layer
