#include <oclze/ocl/program.hpp>

#include "base/program_input.hpp"
#include "base/text.hpp"
#include "cache/lookup.hpp"
#include "dump/dump.hpp"
#include "ocl/binary.hpp"
#include "ocl/cache.hpp"
#include "ocl/cached_programs.hpp"
#include "ocl/device.hpp"
#include "ocl/dump.hpp"
#include "ocl/info.hpp"
#include "profile/clock.hpp"

namespace oclze::ocl {
namespace {

Result<Owned<cl_program>> create_from_source(const Dispatch& cl, cl_context context,
                                             ByteView source) {
  std::string_view text = without_byte_order_mark(as_text(source));
  if (text.ends_with('\0')) text.remove_suffix(1);
  // A length of zero would mean "up to the NUL".
  const char* data = text.empty() ? "" : text.data();
  const std::size_t size = text.size();
  return OCLZE_CL_CREATE(cl, clCreateProgramWithSource, context, 1U, &data, &size);
}

Result<Owned<cl_program>> create_from_spirv(const Dispatch& cl, cl_context context,
                                            cl_device_id device, const ProgramInput& input) {
  const auto traits = OCLZE_TRY(device_traits(cl, device));
  const Platform& platform = traits.platform;
  const bool in_core = platform.version.at_least({2, 1});
  const char* call = in_core ? "clCreateProgramWithIL" : "clCreateProgramWithILKHR";
  const auto function = in_core ? cl.clCreateProgramWithIL
                                : platform.extension<clCreateProgramWithILKHR_fn>(cl, call);
  const auto languages = info<std::string>(cl, device, CL_DEVICE_IL_VERSION).value_or("");
  if (function == nullptr || !contains(languages, "SPIR-V")) {
    return make_error(ErrorKind::unsupported, "'{}' takes no SPIR-V", traits.identity.name);
  }
  if (!input.constants.empty() && !platform.version.at_least({2, 2})) {
    return make_error(ErrorKind::unsupported, "specialisation constants need OpenCL 2.2");
  }

  auto program =
      OCLZE_TRY(create(cl, call, function, context, input.bytes.data(), input.bytes.size()));
  for (const auto& constant : input.constants) {
    const auto set = OCLZE_CL_CALL(cl, clSetProgramSpecializationConstant, program.get(),
                                   constant.id, constant.size, &constant.bits);
    if (!set)
      return in_context(fmt::format("specialisation constant {}", constant.id), set.error());
  }
  return program;
}

Result<Owned<cl_program>> create_program(const Dispatch& cl, cl_context context,
                                         cl_device_id device, const ProgramInput& input) {
  switch (input.kind) {
    case InputKind::source: return create_from_source(cl, context, input.bytes);
    case InputKind::spirv: return create_from_spirv(cl, context, device, input);
    case InputKind::binary: break;
  }
  return create_from_binary(cl, context, device, input.bytes);
}

Result<void> compile(const Dispatch& cl, cl_program program, cl_device_id device,
                     const std::string& options) {
  auto built =
      OCLZE_CL_CALL(cl, clBuildProgram, program, 1, &device, options.c_str(), nullptr, nullptr);
  if (built) return {};

  Error error = std::move(built).error();
  error.build_log = info<std::string>(cl, program, device, CL_PROGRAM_BUILD_LOG).value_or("");
  const std::int64_t status = *error.native_code;
  if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BUILD_OPTIONS) {
    error.kind = ErrorKind::build_failed;
  }
  return error;
}

Result<Owned<cl_program>> load_or_compile(const Dispatch& cl, cl_context context,
                                          cl_device_id device, const ProgramInput& input) {
  cache::Lookup lookup(input, [&] { return compiler_of(cl, device); });
  Owned<cl_program> program;
  const auto load = [&](const cache::Entry& entry) {
    program = load_entry(cl, context, device, entry, input.options);
    return program != nullptr;
  };
  if (lookup.find(load)) return program;

  program = OCLZE_TRY(create_program(cl, context, device, input));
  forget_cached_program(program.get());
  OCLZE_TRY(compile(cl, program.get(), device, std::string(input.options)));
  lookup.fill([&] { return entry_of(cl, context, program.get(), device, input.options); });
  return program;
}

Result<Program> build(const Dispatch& cl, cl_context context, cl_device_id device,
                      const ProgramInput& input) {
  OCLZE_TRY(check_input(input));
  const auto attempt = dump::wanted() ? dump_attempt(cl, device, {.input = input}) : nullptr;
  const std::uint64_t started_ns = host_time_ns();
  auto program = load_or_compile(cl, context, device, input);

  dump::if_wanted([&] {
    const dump::Build built{.input = input, .duration_ns = host_time_ns() - started_ns};
    return program ? dump_built(cl, program->get(), device, built)
                   : dump_failed(cl, device, built, to_string(program.error()));
  });
  if (!program) return program.error();
  return Program(program->release());
}

}  // namespace

Result<Program> build_from_source(cl_context context, cl_device_id device, std::string_view source,
                                  std::string_view options) {
  return with_loader([&](const Dispatch& cl) {
    return build(cl, context, device, {InputKind::source, source, options});
  });
}

Result<Program> build_from_spirv(cl_context context, cl_device_id device, ByteView spirv,
                                 std::string_view options,
                                 const SpecializationConstants& constants) {
  return with_loader([&](const Dispatch& cl) {
    return build(cl, context, device, {InputKind::spirv, spirv, options, constants});
  });
}

Result<Program> build_from_binary(cl_context context, cl_device_id device, ByteView binary,
                                  std::string_view options) {
  return with_loader([&](const Dispatch& cl) {
    return build(cl, context, device, {InputKind::binary, binary, options});
  });
}

Result<std::string> build_log(cl_program program, cl_device_id device) {
  return with_loader([&](const Dispatch& cl) { return log_of(cl, program, device); });
}

}  // namespace oclze::ocl
