#include "ocl_layer/programs.hpp"

#include <cstring>
#include <map>

#include "base/immortal.hpp"
#include "dump/dump.hpp"
#include "ocl/dump.hpp"
#include "ocl/info.hpp"
#include "ocl_layer/layer.hpp"
#include "recorder/recorder.hpp"

namespace oclze::ocl_layer {
namespace {

/// Kept only while dumping, and until the handle is reused.
struct Programs {
  struct Program {
    SpecializationConstants constants;
    std::map<cl_device_id, std::uint64_t> dumped;
  };
  std::mutex mutex;
  std::map<cl_program, Program> by_handle;
};

constinit std::atomic<std::uint64_t> builds{0};

template <class Use>
auto with_program(cl_program program, Use&& use) {
  auto& programs = immortal<Programs>();
  const std::lock_guard lock(programs.mutex);
  return use(programs.by_handle[program]);
}

void dump_for(cl_program program, cl_device_id device, std::optional<std::uint64_t> duration_ns) {
  dump::if_wanted([&]() -> Result<void> {
    const auto constants = with_program(program, [](const auto& known) { return known.constants; });
    const std::uint64_t id =
        OCLZE_TRY(ocl::dump_program(next, program, device, constants, duration_ns));
    with_program(program, [&](auto& known) { known.dumped[device] = id; });
    return {};
  });
}

/// Times a build. `build` does it, and gives the program if the compiler ran.
template <class Build>
void record_build(const char* name, cl_uint count, const cl_device_id* list, bool dumps,
                  Build&& build) {
  trace::Slot slot;
  recorder::shielded([&] { slot = recorder::begin({trace::Activity::build, Api::opencl, name}); });
  const std::uint64_t start_ns = host_time_ns();
  cl_program program = build();
  const std::uint64_t duration_ns = host_time_ns() - start_ns;
  ++builds;
  if (program == nullptr) return slot.set_state(trace::State::refused);
  recorder::finish_on_host(slot, start_ns);
  if (!dumps || !dump::wanted()) return;

  recorder::shielded([&] {
    with_program(program, [](auto& known) { known.dumped.clear(); });
    const auto devices =
        count > 0
            ? std::vector(list, list + count)
            : ocl::info<std::vector<cl_device_id>>(next, program, CL_PROGRAM_DEVICES).value_or({});
    for (cl_device_id device : devices) {
      // One that goes on in the background is dumped at its first launch.
      const auto status =
          ocl::info<cl_build_status>(next, program, device, CL_PROGRAM_BUILD_STATUS);
      if (status.value_or(CL_BUILD_NONE) != CL_BUILD_IN_PROGRESS)
        dump_for(program, device, duration_ns);
    }
  });
}

using Notify = void (*)(cl_program, void*);

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, Notify notify, void* data) {
  cl_int status = CL_SUCCESS;
  // A callback may release the program before we have looked at it.
  const bool held =
      notify != nullptr && dump::wanted() && next.clRetainProgram(program) == CL_SUCCESS;
  record_build("clBuildProgram", count, devices, true, [&] {
    status = next.clBuildProgram(program, count, devices, options, notify, data);
    return status == CL_SUCCESS || status == CL_BUILD_PROGRAM_FAILURE ? program : nullptr;
  });
  if (held) next.clReleaseProgram(program);
  return status;
}

cl_int compile_program(cl_program program, cl_uint count, const cl_device_id* devices,
                       const char* options, cl_uint header_count, const cl_program* headers,
                       const char** names, Notify notify, void* data) {
  cl_int status = CL_SUCCESS;
  record_build("clCompileProgram", count, devices, notify == nullptr, [&] {
    status = next.clCompileProgram(program, count, devices, options, header_count, headers, names,
                                   notify, data);
    return status == CL_SUCCESS || status == CL_COMPILE_PROGRAM_FAILURE ? program : nullptr;
  });
  return status;
}

cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint input_count, const cl_program* inputs,
                        Notify notify, void* data, cl_int* status) {
  cl_program linked = nullptr;
  record_build("clLinkProgram", count, devices, notify == nullptr, [&] {
    linked = next.clLinkProgram(context, count, devices, options, input_count, inputs, notify, data,
                                status);
    if (dump::wanted())
      recorder::shielded([&] { with_program(linked, [](auto& known) { known = {}; }); });
    return linked;
  });
  return linked;
}

cl_program create_from_il(cl_context context, const void* il, size_t size, cl_int* status) {
  cl_program program = next.clCreateProgramWithIL(context, il, size, status);
  recorder::shielded([&] { with_program(program, [](auto& known) { known = {}; }); });
  return program;
}

cl_int set_constant(cl_program program, cl_uint id, size_t size, const void* value) {
  const cl_int status = next.clSetProgramSpecializationConstant(program, id, size, value);
  if (status != CL_SUCCESS || size > sizeof(std::uint64_t)) return status;
  SpecializationConstant constant(id, std::uint64_t{0});
  constant.size = static_cast<std::uint32_t>(size);
  std::memcpy(&constant.bits, value, size);
  recorder::shielded([&] {
    with_program(program, [&](auto& known) {
      std::erase_if(known.constants, [&](const auto& other) { return other.id == id; });
      known.constants.push_back(constant);
    });
  });
  return status;
}

}  // namespace

std::uint64_t builds_so_far() { return builds.load(std::memory_order_relaxed); }

std::optional<std::uint64_t> dumped_build_of(cl_kernel kernel, cl_device_id device) {
  if (!dump::wanted()) return std::nullopt;
  const auto program = ocl::info<cl_program>(next, kernel, CL_KERNEL_PROGRAM);
  if (!program) return std::nullopt;
  const auto look_up = [&](const auto& known) -> std::optional<std::uint64_t> {
    const auto found = known.dumped.find(device);
    return found != known.dumped.end() ? std::optional(found->second) : std::nullopt;
  };
  if (!with_program(*program, look_up)) dump_for(*program, device, std::nullopt);
  return with_program(*program, look_up);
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
