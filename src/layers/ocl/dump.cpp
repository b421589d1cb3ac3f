#include "dump/dump.hpp"

#include <cstring>
#include <map>

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/recorder.hpp"
#include "layers/ocl/builds.hpp"
#include "layers/ocl/dump_ids.hpp"
#include "ocl/dump.hpp"

namespace oclze::ocl_layer::dumping {
namespace {

Table next;

/// A program's facts are kept until its handle is reused.
struct ProgramFacts {
  SpecializationConstants constants;
  std::map<cl_device_id, std::uint64_t> dump_ids;
};

auto& programs() { return immortal<recorder::ByHandle<cl_program, ProgramFacts>>(); }

/// Forgets the older program that may have had the address of this new one.
cl_program as_new(cl_program program) {
  recorder::shielded([&] { programs().take(program); });
  return program;
}

void dump_for(cl_program program, cl_device_id device, std::optional<std::uint64_t> duration_ns) {
  dump::if_wanted([&]() -> Result<void> {
    recorder::follow_folder();
    const auto constants = programs().get(program).constants;
    const std::uint64_t id =
        OCLZE_TRY(ocl::dump_program(driver, program, device, constants, duration_ns));
    programs().change(program, [&](auto& known) { known.dump_ids[device] = id; });
    return {};
  });
}

/// Leaves out a build that is still running. Its first launch has it dumped.
void dump_finished(const BuildCall& call, std::uint64_t start_ns) {
  const std::uint64_t duration_ns = host_time_ns() - start_ns;
  recorder::shielded([&] {
    programs().change(call.program, [](auto& known) { known.dump_ids.clear(); });
    for (cl_device_id device : call.devices()) {
      if (!call.is_running_on(device)) dump_for(call.program, device, duration_ns);
    }
  });
}

constexpr auto build_in_place = [](const char* /*name*/, const BuildCall& call, auto&& forward) {
  const HeldProgram program(call);
  const std::uint64_t start_ns = host_time_ns();
  const cl_int status = forward();
  if (call.compiler_ran(status) && program.is_alive()) dump_finished(call, start_ns);
  return status;
};

cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint input_count, const cl_program* inputs,
                        BuildCallback callback, void* data, cl_int* status) {
  const std::uint64_t start_ns = host_time_ns();
  cl_program linked = as_new(next.clLinkProgram(context, count, devices, options, input_count,
                                                inputs, callback, data, status));
  // A callback may have released the new program already.
  if (linked != nullptr && callback == nullptr) dump_finished({linked, count, devices}, start_ns);
  return linked;
}

/// Keeps a constant that the driver has accepted, since a program cannot be asked for it later.
cl_int remember_constant(cl_int status, cl_program program, cl_uint id, size_t size,
                         const void* value) {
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

std::optional<std::uint64_t> find_or_dump(cl_kernel kernel, cl_device_id device) {
  const auto program = ocl::info<cl_program>(driver, kernel, CL_KERNEL_PROGRAM);
  if (!program) return std::nullopt;
  const auto look_up = [&]() -> std::optional<std::uint64_t> {
    const auto ids = programs().get(*program).dump_ids;
    const auto found = ids.find(device);
    return found != ids.end() ? std::optional(found->second) : std::nullopt;
  };
  if (!look_up()) dump_for(*program, device, std::nullopt);
  return look_up();
}

}  // namespace

void add_to(Table& table) {
  if (!dump::wanted()) return;
  next = table;
  find_dump_id = find_or_dump;
  hook_builds_in_place<next, build_in_place>(table);
  table.clLinkProgram = link_program;
  table.clCreateProgramWithIL = [](auto... args) {
    return as_new(next.clCreateProgramWithIL(args...));
  };
  table.by_name.clCreateProgramWithILKHR = [](auto... args) {
    return as_new(next.by_name.clCreateProgramWithILKHR(args...));
  };
  table.clSetProgramSpecializationConstant = [](auto... args) {
    return remember_constant(next.clSetProgramSpecializationConstant(args...), args...);
  };
  // SYCL looks this core function up by name on a platform older than OpenCL 2.2.
  table.by_name.clSetProgramSpecializationConstant = [](auto... args) {
    return remember_constant(next.by_name.clSetProgramSpecializationConstant(args...), args...);
  };
}

}  // namespace oclze::ocl_layer::dumping
