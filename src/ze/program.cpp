#include <oclze/profile_record.hpp>
#include <oclze/ze/program.hpp>

#include "base/text.hpp"
#include "binary/spirv.hpp"
#include "cache/lookup.hpp"
#include "dump/dump.hpp"
#include "recipe/built_programs.hpp"
#include "recipe/checked_recipe.hpp"
#include "ze/binary.hpp"
#include "ze/cache.hpp"
#include "ze/dump.hpp"
#include "ze/info.hpp"
#include "ze/module_description.hpp"
#include "ze/owned.hpp"

namespace oclze::ze {
namespace {

Error explain_refusal(Error error, InputKind kind) {
  const auto status = static_cast<ze_result_t>(*error.native_code);
  const bool refused = is_build_failure(status);
  if (refused) error.kind = ErrorKind::build_failed;
  if (kind == InputKind::binary && (refused || status == ZE_RESULT_ERROR_INVALID_NATIVE_BINARY))
    return not_a_binary(std::move(error));
  if (kind == InputKind::source && (status == ZE_RESULT_ERROR_INVALID_ENUMERATION ||
                                    status == ZE_RESULT_ERROR_UNSUPPORTED_ENUMERATION)) {
    error.kind = ErrorKind::unsupported;
    return in_context("the driver, or the loader's validation, takes no OpenCL C",
                      std::move(error));
  }
  return error;
}

/// What one call of zeModuleCreate is given.
struct ModuleJob {
  const Dispatch& ze;
  ze_context_handle_t context;
  ze_device_handle_t device;
  std::string& log;

  Result<Owned<ze_module_handle_t>> create(std::span<const ProgramInput> inputs, bool links) const {
    const ModuleDescription description(inputs, links);
    ze_module_handle_t module = nullptr;
    ze_module_build_log_handle_t log_handle = nullptr;
    const ze_result_t status =
        ze.zeModuleCreate(context, device, description.get(), &module, &log_handle);
    auto owned = own(ze, status == ZE_RESULT_SUCCESS ? module : nullptr);
    log = take_log(ze, context, status, log_handle);
    if (status != ZE_RESULT_SUCCESS) {
      Error error = error_of("zeModuleCreate", status);
      error.build_log = log;
      return explain_refusal(std::move(error), inputs.front().kind);
    }
    const ze_module_properties_t none{ZE_STRUCTURE_TYPE_MODULE_PROPERTIES};
    if (links && (OCLZE_ZE_INFO(none, ze, zeModuleGetProperties, module).value_or(none).flags &
                  ZE_MODULE_PROPERTY_FLAG_IMPORTS) != 0)
      return Error{.kind = ErrorKind::build_failed,
                   .message = "the link leaves a symbol undefined",
                   .build_log = log};
    return owned;
  }

  Result<Owned<ze_module_handle_t>> load_or_compile(const CheckedRecipe& recipe,
                                                    std::span<const ProgramInput> inputs) const {
    cache::Lookup lookup(
        recipe.input(), [&] { return compiler_of(ze, device); }, recipe.linked());
    Result<Owned<ze_module_handle_t>> module = Owned<ze_module_handle_t>();
    const auto load = [&](const cache::Entry& entry) {
      const ProgramInput binary{InputKind::binary, entry.binary, inputs.front().options};
      module = create({&binary, 1}, false);
      log = entry.log;
      return module.ok();
    };
    if (lookup.find(load)) return module;

    module = create(inputs, !recipe.linked().empty());
    if (module) lookup.fill([&] { return entry_of(ze, module->get(), log); });
    return module;
  }
};

/// Level Zero is given only a value's address, and would read as many bytes as the constant has.
Result<void> check_constants(const ProgramInput& input) {
  if (input.constants.empty()) return {};
  const auto sizes = binary::specialization_sizes(input.bytes);
  for (const SpecializationConstant& constant : input.constants) {
    const auto found = sizes.find(constant.id);
    if (found == sizes.end() || found->second == constant.size) continue;
    return make_error(ErrorKind::invalid_argument,
                      "the module has no specialisation constant {} of {} bytes", constant.id,
                      constant.size);
  }
  return {};
}

/// Level Zero has no options for a link. They go with the first unit's, in `first_options`.
Result<std::vector<ProgramInput>> inputs_of(const CheckedRecipe& recipe,
                                            std::string& first_options) {
  if (recipe.linked().empty()) return std::vector{recipe.input()};
  std::vector<ProgramInput> units(recipe.linked().begin(), recipe.linked().end());
  for (const ProgramInput& unit : units) {
    if (unit.kind != InputKind::spirv)
      return make_error(ErrorKind::unsupported, "Level Zero links only SPIR-V");
  }
  first_options = trim(fmt::format("{} {}", units.front().options, recipe.input().options));
  units.front().options = first_options;
  return units;
}

}  // namespace

Result<Program> build(ze_context_handle_t context, ze_device_handle_t device,
                      const BuildRecipe& recipe, std::string* log) {
  return with_loader([&](const Dispatch& ze) -> Result<Program> {
    OCLZE_TRY(require(context, "context"));
    OCLZE_TRY(require(device, "device"));
    const auto checked = OCLZE_TRY(CheckedRecipe::of(recipe));
    std::string first_options;
    const auto inputs = OCLZE_TRY(inputs_of(checked, first_options));
    for (const ProgramInput& input : inputs) OCLZE_TRY(check_constants(input));
    const auto attempt = dump::wanted() ? dump_attempt(ze, device, inputs) : nullptr;
    const std::uint64_t started_ns = host_time_ns();
    std::string messages;
    auto module = ModuleJob{ze, context, device, messages}.load_or_compile(checked, inputs);
    // No compiler has seen an input of a kind that the driver does not take.
    if (!module && module.error().kind == ErrorKind::unsupported) return module.error();

    dump::if_wanted([&] {
      return dump_build(ze, module ? module->get() : nullptr, device, inputs,
                        module ? messages : to_string(module.error()), host_time_ns() - started_ns);
    });
    if (log != nullptr) *log = std::move(messages);
    if (!module) return module.error();
    return Program(module->release());
  });
}

std::vector<Result<Program>> build_all(ze_context_handle_t context, ze_device_handle_t device,
                                       const std::vector<BuildRecipe>& recipes, unsigned threads) {
  return build_each(recipes, threads,
                    [&](const BuildRecipe& recipe) { return build(context, device, recipe); });
}

Result<Program> build_from_source(ze_context_handle_t context, ze_device_handle_t device,
                                  std::string_view source, std::string_view options,
                                  const SourceHeaders& headers, std::string* log) {
  return guarded(
      [&] { return build(context, device, from_source(source, options, headers), log); });
}

Result<Program> build_from_spirv(ze_context_handle_t context, ze_device_handle_t device,
                                 ByteView spirv, std::string_view options,
                                 const SpecializationConstants& constants, std::string* log) {
  return guarded(
      [&] { return build(context, device, from_spirv(spirv, options, constants), log); });
}

Result<Program> build_from_binary(ze_context_handle_t context, ze_device_handle_t device,
                                  ByteView binary, std::string_view options, std::string* log) {
  return guarded([&] { return build(context, device, from_binary(binary, options), log); });
}

}  // namespace oclze::ze
