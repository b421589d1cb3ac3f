#include <algorithm>

#include <oclze/ocl/program.hpp>

#include "base/program_input.hpp"
#include "base/text.hpp"
#include "cache/lookup.hpp"
#include "dump/dump.hpp"
#include "ocl/binary.hpp"
#include "ocl/cache.hpp"
#include "ocl/cached_programs.hpp"
#include "ocl/compile.hpp"
#include "ocl/device.hpp"
#include "ocl/dump.hpp"
#include "ocl/info.hpp"
#include "profile/clock.hpp"
#include "recipe/built_programs.hpp"
#include "recipe/checked_recipe.hpp"
#include "recipe/memory_headers.hpp"

namespace oclze::ocl {
namespace {

Result<Owned<cl_program>> create_from_source(const Dispatch& cl, cl_context context,
                                             ByteView source) {
  const std::string_view text = source_text(as_text(source));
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

/// Gives the program's log with a failure of a call that compiles or links. `program` may be null.
Result<void> with_log(const Dispatch& cl, cl_program program, cl_device_id device,
                      std::string_view source, Result<void> outcome) {
  if (outcome) return {};
  Error error = std::move(outcome).error();
  if (program != nullptr) {
    error.build_log = with_header_places(
        info<std::string>(cl, program, device, CL_PROGRAM_BUILD_LOG).value_or(""), source);
  }
  constexpr std::int64_t refusals[] = {CL_BUILD_PROGRAM_FAILURE,   CL_INVALID_BUILD_OPTIONS,
                                       CL_COMPILE_PROGRAM_FAILURE, CL_INVALID_COMPILER_OPTIONS,
                                       CL_LINK_PROGRAM_FAILURE,    CL_INVALID_LINKER_OPTIONS};
  // Intel's GPU driver takes a function that is not defined for a fault of the binary.
  const bool is_unlinked = error.native_code == CL_INVALID_BINARY && !error.build_log.empty();
  if (is_unlinked || std::ranges::count(refusals, *error.native_code) > 0)
    error.kind = ErrorKind::build_failed;
  return error;
}

Result<Owned<cl_program>> build_unit(const Dispatch& cl, cl_context context, cl_device_id device,
                                     const ProgramInput& input) {
  auto program = OCLZE_TRY(create_program(cl, context, device, input));
  OCLZE_TRY(with_log(cl, program.get(), device, as_text(input.bytes),
                     OCLZE_CL_CALL(cl, clBuildProgram, program.get(), 1, &device,
                                   std::string(input.options).c_str(), nullptr, nullptr)));
  return program;
}

Result<Owned<cl_program>> compile_unit(const Dispatch& cl, cl_context context, cl_device_id device,
                                       const ProgramInput& input) {
  auto program = OCLZE_TRY(create_program(cl, context, device, input));
  if (input.kind == InputKind::binary) return program;
  OCLZE_TRY(with_log(
      cl, program.get(), device, as_text(input.bytes),
      OCLZE_CL_CALL(cl, clCompileProgram, program.get(), 1, &device,
                    std::string(input.options).c_str(), 0, nullptr, nullptr, nullptr, nullptr)));
  return program;
}

Result<Owned<cl_program>> link_units(const Dispatch& cl, cl_context context, cl_device_id device,
                                     const CheckedRecipe& recipe) {
  std::vector<Owned<cl_program>> objects;
  std::vector<cl_program> handles;
  for (const ProgramInput& unit : recipe.linked()) {
    auto object = compile_unit(cl, context, device, unit);
    if (!object) return in_unit(objects.size(), std::move(object).error());
    handles.push_back(objects.emplace_back(*std::move(object)).get());
  }
  cl_int status = CL_SUCCESS;
  auto program =
      own(cl, cl.clLinkProgram(context, 1, &device, std::string(recipe.input().options).c_str(),
                               static_cast<cl_uint>(handles.size()), handles.data(), nullptr,
                               nullptr, &status));
  OCLZE_TRY(with_log(cl, program.get(), device, "", check("clLinkProgram", status)));
  return program;
}

Result<Owned<cl_program>> load_or_compile(const Dispatch& cl, cl_context context,
                                          cl_device_id device, const CheckedRecipe& recipe) {
  const ProgramInput& input = recipe.input();
  cache::Lookup lookup(
      input, [&] { return compiler_of(cl, device); }, recipe.linked());
  Owned<cl_program> program;
  const auto load = [&](const cache::Entry& entry) {
    program = load_entry(cl, context, device, entry, input.options);
    return program != nullptr;
  };
  if (lookup.find(load)) return program;

  program = OCLZE_TRY(compile(cl, context, device, recipe));
  forget_cached_program(program.get());
  lookup.fill([&] { return entry_of(cl, context, program.get(), device, input, recipe.linked()); });
  return program;
}

}  // namespace

Result<Owned<cl_program>> compile(const Dispatch& cl, cl_context context, cl_device_id device,
                                  const CheckedRecipe& recipe) {
  return recipe.linked().empty() ? build_unit(cl, context, device, recipe.input())
                                 : link_units(cl, context, device, recipe);
}

Result<Program> build(cl_context context, cl_device_id device, const BuildRecipe& recipe) {
  return with_loader([&](const Dispatch& cl) -> Result<Program> {
    const auto checked = OCLZE_TRY(CheckedRecipe::of(recipe));
    dump::Build inputs{.input = checked.input(), .linked_inputs = checked.linked()};
    const auto attempt = dump::wanted() ? dump_attempt(cl, device, inputs) : nullptr;
    const std::uint64_t started_ns = host_time_ns();
    auto program = load_or_compile(cl, context, device, checked);

    dump::if_wanted([&] {
      inputs.duration_ns = host_time_ns() - started_ns;
      return program ? dump_built(cl, program->get(), device, inputs)
                     : dump_failed(cl, device, inputs, to_string(program.error()));
    });
    if (!program) return program.error();
    return Program(program->release());
  });
}

std::vector<Result<Program>> build_all(cl_context context, cl_device_id device,
                                       const std::vector<BuildRecipe>& recipes, unsigned threads) {
  return build_each(recipes, threads,
                    [&](const BuildRecipe& recipe) { return build(context, device, recipe); });
}

Result<Program> build_from_source(cl_context context, cl_device_id device, std::string_view source,
                                  std::string_view options, const SourceHeaders& headers) {
  return guarded([&] { return build(context, device, from_source(source, options, headers)); });
}

Result<Program> build_from_spirv(cl_context context, cl_device_id device, ByteView spirv,
                                 std::string_view options,
                                 const SpecializationConstants& constants) {
  return guarded([&] { return build(context, device, from_spirv(spirv, options, constants)); });
}

Result<Program> build_from_binary(cl_context context, cl_device_id device, ByteView binary,
                                  std::string_view options) {
  return guarded([&] { return build(context, device, from_binary(binary, options)); });
}

Result<std::string> build_log(cl_program program, cl_device_id device) {
  return with_loader([&](const Dispatch& cl) { return log_of(cl, program, device); });
}

}  // namespace oclze::ocl
