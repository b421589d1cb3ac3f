// Follows what each program is built from, which tells a kernel from others of its name.

#include <cstring>

#include "layers/common/recorder.hpp"
#include "layers/ocl/builds.hpp"
#include "layers/ocl/programs.hpp"
#include "ocl/dump.hpp"

namespace oclze::ocl_layer::inputs {
namespace {

Table next;

/// Forgets the older program that may have had the address of this new one.
cl_program made_anew(cl_program program) {
  recorder::shielded([&] { known_programs().take(program); });
  return program;
}

cl_program make_from_binaries(cl_context context, cl_uint count, const cl_device_id* devices,
                              const size_t* sizes, const unsigned char** binaries, cl_int* statuses,
                              cl_int* status) {
  cl_program program =
      next.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status);
  if (program == nullptr) return nullptr;
  recorder::shielded([&] {
    KnownProgram known;
    for (cl_uint i = 0; i < count; ++i)
      known.binaries[devices[i]] =
          recorder::describe_input({InputKind::binary, {binaries[i], sizes[i]}});
    // A compiled object is linked without a build of its own.
    known.inputs = known.binaries;
    known_programs().set(program, std::move(known));
  });
  return program;
}

cl_int remember_constant(cl_int status, cl_program program, cl_uint id, size_t size,
                         const void* value) {
  if (status != CL_SUCCESS || size > sizeof(std::uint64_t)) return status;
  SpecializationConstant constant(id, std::uint64_t{0});
  constant.size = static_cast<std::uint32_t>(size);
  std::memcpy(&constant.bits, value, size);
  recorder::shielded([&] {
    known_programs().change(program, [&](auto& known) {
      std::erase_if(known.constants, [&](const auto& other) { return other.id == id; });
      known.constants.push_back(constant);
    });
  });
  return status;
}

void add_inputs(cl_program program, std::span<const cl_device_id> devices, std::string_view options,
                std::span<const IncludedFile> headers, KnownProgram& known) {
  const auto code = known.binaries.empty() ? ocl::code_of(driver, program) : std::nullopt;
  const auto own = code ? recorder::describe_input(
                              {code->first, code->second, options, known.constants}, headers)
                        : nullptr;
  for (cl_device_id device : devices)
    known.inputs[device] =
        own ? own : recorder::describe_link({{nearest_entry(known.binaries, device)}}, options);
}

/// The inputs are stored before `call`, whose callback may launch kernels. They are taken back if
/// the driver refuses, as it does while kernels of the last build exist.
template <class Headers, class Call>
cl_int in_place(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                Headers&& headers, Call&& call) {
  KnownProgram before;
  recorder::SharedInput input;
  Key built_for;
  recorder::shielded([&] {
    KnownProgram known = known_programs().get(program);
    const auto targets = devices_of(program, count, devices);
    add_inputs(program, targets, options != nullptr ? options : "", headers(), known);
    for (cl_device_id device : targets) {
      input = known.inputs[device];
      built_for.add_address(device);
    }
    before = known_programs().set(program, std::move(known));
  });
  const std::uint64_t start_ns = host_time_ns();
  const cl_int status = call();
  if (status == CL_SUCCESS)
    recorder::shielded([&] { recorder::add_built(input, built_for, start_ns); });
  if (status != CL_SUCCESS && status != CL_BUILD_PROGRAM_FAILURE &&
      status != CL_COMPILE_PROGRAM_FAILURE)
    recorder::shielded([&] { known_programs().set(program, std::move(before)); });
  return status;
}

cl_program link(cl_context context, cl_uint count, const cl_device_id* devices, const char* options,
                cl_uint part_count, const cl_program* parts, BuildCallback callback, void* data,
                cl_int* status) {
  // The link's callback may release its parts, so they are looked up first.
  KnownProgram known;
  recorder::shielded([&] {
    if (part_count == 0 || parts == nullptr) return;
    for (cl_device_id device : devices_of(parts[0], count, devices)) {
      std::vector<recorder::SharedInput> of_parts;
      for (cl_program part : std::span(parts, part_count))
        of_parts.push_back(nearest_entry(known_programs().get(part).inputs, device));
      known.inputs[device] = recorder::describe_link(of_parts, options != nullptr ? options : "");
    }
  });
  cl_program linked = next.clLinkProgram(context, count, devices, options, part_count, parts,
                                         callback, data, status);
  if (linked != nullptr)
    recorder::shielded([&] { known_programs().set(linked, std::move(known)); });
  return linked;
}

}  // namespace

void add_to(Table& table) {
  next = table;
  table.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices,
                            const char* options, auto... rest) {
    return in_place(
        program, count, devices, options, [] { return std::vector<IncludedFile>(); },
        [&] { return next.clBuildProgram(program, count, devices, options, rest...); });
  };
  table.clCompileProgram = [](cl_program program, cl_uint count, const cl_device_id* devices,
                              const char* options, cl_uint header_count, const cl_program* headers,
                              const char** names, auto... rest) {
    return in_place(
        program, count, devices, options, [&] { return headers_of(header_count, headers, names); },
        [&] {
          return next.clCompileProgram(program, count, devices, options, header_count, headers,
                                       names, rest...);
        });
  };
  table.clLinkProgram = link;
  table.clCreateProgramWithBinary = make_from_binaries;
  table.clCreateProgramWithSource = [](auto... args) {
    return made_anew(next.clCreateProgramWithSource(args...));
  };
  table.clCreateProgramWithBuiltInKernels = [](auto... args) {
    return made_anew(next.clCreateProgramWithBuiltInKernels(args...));
  };
  table.clCreateProgramWithIL = [](auto... args) {
    return made_anew(next.clCreateProgramWithIL(args...));
  };
  table.by_name.clCreateProgramWithILKHR = [](auto... args) {
    return made_anew(next.by_name.clCreateProgramWithILKHR(args...));
  };
  table.clSetProgramSpecializationConstant = [](auto... args) {
    return remember_constant(next.clSetProgramSpecializationConstant(args...), args...);
  };
  // SYCL looks this core function up by name on a platform older than OpenCL 2.2.
  table.by_name.clSetProgramSpecializationConstant = [](auto... args) {
    return remember_constant(next.by_name.clSetProgramSpecializationConstant(args...), args...);
  };
}

}  // namespace oclze::ocl_layer::inputs
