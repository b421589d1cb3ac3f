#include "layers/ocl/twins.hpp"

#include <mutex>

#include "capture/code_file.hpp"
#include "capture/signature.hpp"
#include "layers/ocl/programs.hpp"
#include "ocl/compile.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::rules {
namespace {

using recorder::changes::Rule;

struct TwinBuild {
  std::once_flag once;
  Result<ocl::Owned<cl_program>> program = Error();
};

/// A build goes by its rule, its device, and the original's name and input.
using TwinBuilds = std::map<std::uint64_t, std::shared_ptr<TwinBuild>>;
auto& twin_builds() { return immortal<recorder::ByHandle<cl_context, TwinBuilds>>(); }

struct Place {
  cl_context context;
  cl_device_id device;
  const std::string& kernel;

  /// A source is built so that its arguments can be compared.
  Result<ocl::Owned<cl_program>> build(const Dispatch& cl, capture::Program program,
                                       bool describes) const {
    const bool is_source = program.units.front().kind == InputKind::source;
    if (describes && is_source)
      program = capture::with_options(std::move(program), "-cl-kernel-arg-info");
    const BuildRecipe recipe = capture::recipe_in_memory(program);
    const auto checked = OCLZE_TRY(CheckedRecipe::of(recipe));
    return ocl::compile(cl, context, device, checked);
  }

  Result<capture::Signature> signature_in(cl_program built, const capture::Program& program) const {
    const auto made = OCLZE_CL_CREATE(driver, clCreateKernel, built, kernel.c_str());
    if (!made)
      return in_context(fmt::format("it has no kernel '{}' to launch", kernel), made.error());
    return capture::completed(OCLZE_TRY(ocl::kernel_arguments(driver, made->get())), program,
                              kernel);
  }

  /// Most drivers describe the arguments only of a build that asked for that, so this may build
  /// again.
  Result<capture::Signature> signature_of(cl_kernel original,
                                          const capture::Program& program) const {
    auto known =
        capture::completed(OCLZE_TRY(ocl::kernel_arguments(driver, original)), program, kernel);
    const bool can_learn = !known.empty() && known[0].kind == ArgumentKind::unknown &&
                           !program.units.empty() && program.units[0].kind == InputKind::source;
    if (!can_learn) return known;
    const auto copy = build(driver, program, true);
    return copy ? signature_in(copy->get(), program) : known;
  }
};

Result<ocl::Owned<cl_program>> build_twin(const Dispatch& inner, const Rule& rule,
                                          cl_kernel original, const recorder::SharedInput& input,
                                          const Place& place) {
  const capture::Program changed = OCLZE_TRY(rule.twin_program(input, place.kernel));
  auto built = OCLZE_TRY(place.build(inner, changed, rule.code.has_value()));
  const capture::Signature is = OCLZE_TRY(place.signature_in(built.get(), changed));
  const capture::Signature was = OCLZE_TRY(
      place.signature_of(original, input && rule.code ? input->kept : capture::Program()));
  OCLZE_TRY(capture::check_same_arguments(was, is));
  return built;
}

}  // namespace

Result<ocl::Owned<cl_kernel>> make_twin(const Dispatch& inner, const Rule& rule, cl_kernel original,
                                        cl_device_id device) {
  const auto name = OCLZE_TRY(ocl::info<std::string>(driver, original, CL_KERNEL_FUNCTION_NAME));
  const Place place{OCLZE_TRY(ocl::info<cl_context>(driver, original, CL_KERNEL_CONTEXT)), device,
                    name};
  const recorder::SharedInput input = input_of(original, device);
  const Key key =
      Key().add_address(&rule).add_address(device).add_text(name).add(input ? input->hash : 0);
  std::shared_ptr<TwinBuild> build;
  twin_builds().change(place.context, [&](TwinBuilds& builds) {
    build = builds.try_emplace(key.value(), std::make_shared<TwinBuild>()).first->second;
  });
  std::call_once(build->once,
                 [&] { build->program = build_twin(inner, rule, original, input, place); });
  if (!build->program) return build->program.error();
  return OCLZE_CL_CREATE(inner, clCreateKernel, build->program->get(), name.c_str());
}

void forget_twins_of(cl_context context) { twin_builds().take(context); }

}  // namespace oclze::ocl_layer::rules
