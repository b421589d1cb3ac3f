#include <oclze/profile_record.hpp>
#include <oclze/ze/program.hpp>

#include "cache/lookup.hpp"
#include "dump/dump.hpp"
#include "ze/binary.hpp"
#include "ze/cache.hpp"
#include "ze/dump.hpp"
#include "ze/owned.hpp"

namespace oclze::ze {
namespace {

Result<Owned<ze_module_handle_t>> create_module(const Dispatch& ze, ze_context_handle_t context,
                                                ze_device_handle_t device,
                                                const ProgramInput& input, std::string& log) {
  std::vector<std::uint32_t> ids;
  std::vector<const void*> values;
  for (const auto& constant : input.constants) {
    ids.push_back(constant.id);
    values.push_back(&constant.bits);
  }
  const ze_module_constants_t constants{static_cast<std::uint32_t>(ids.size()), ids.data(),
                                        values.data()};
  const std::string options(input.options);
  const ze_module_desc_t description{.stype = ZE_STRUCTURE_TYPE_MODULE_DESC,
                                     .format = input.kind == InputKind::spirv
                                                   ? ZE_MODULE_FORMAT_IL_SPIRV
                                                   : ZE_MODULE_FORMAT_NATIVE,
                                     .inputSize = input.bytes.size(),
                                     .pInputModule = input.bytes.data(),
                                     .pBuildFlags = options.c_str(),
                                     .pConstants = ids.empty() ? nullptr : &constants};

  ze_module_handle_t module = nullptr;
  ze_module_build_log_handle_t log_handle = nullptr;
  const ze_result_t status = ze.zeModuleCreate(context, device, &description, &module, &log_handle);
  auto owned = own(ze, status == ZE_RESULT_SUCCESS ? module : nullptr);
  log = take_log(ze, context, status, log_handle);
  if (status == ZE_RESULT_SUCCESS) return owned;

  Error error = error_of("zeModuleCreate", status);
  error.build_log = log;
  const bool refused = is_build_failure(status);
  if (refused) error.kind = ErrorKind::build_failed;
  if (input.kind == InputKind::binary &&
      (refused || status == ZE_RESULT_ERROR_INVALID_NATIVE_BINARY)) {
    return not_a_binary(std::move(error));
  }
  return error;
}

Result<Owned<ze_module_handle_t>> load_or_compile(const Dispatch& ze, ze_context_handle_t context,
                                                  ze_device_handle_t device,
                                                  const ProgramInput& input, std::string& log) {
  cache::Lookup lookup(input, [&] { return compiler_of(ze, device); });
  Result<Owned<ze_module_handle_t>> module = Owned<ze_module_handle_t>();
  const auto load = [&](const cache::Entry& entry) {
    module =
        create_module(ze, context, device, {InputKind::binary, entry.binary, input.options}, log);
    log = entry.log;
    return module.ok();
  };
  if (lookup.find(load)) return module;

  module = create_module(ze, context, device, input, log);
  if (module) lookup.fill([&] { return entry_of(ze, module->get(), log); });
  return module;
}

Result<Program> build(const Dispatch& ze, ze_context_handle_t context, ze_device_handle_t device,
                      const ProgramInput& input, std::string* callers_log) {
  OCLZE_TRY(require(context, "context"));
  OCLZE_TRY(require(device, "device"));
  OCLZE_TRY(check_input(input));
  const auto attempt = dump::wanted() ? dump_attempt(ze, device, {&input, 1}) : nullptr;
  const std::uint64_t started_ns = host_time_ns();
  std::string log;
  auto module = load_or_compile(ze, context, device, input, log);

  dump::if_wanted([&] {
    return dump_build(ze, module ? module->get() : nullptr, device, {&input, 1},
                      module ? log : to_string(module.error()), host_time_ns() - started_ns);
  });
  if (callers_log != nullptr) *callers_log = std::move(log);
  if (!module) return module.error();
  return Program(module->release());
}

}  // namespace

Result<Program> build_from_spirv(ze_context_handle_t context, ze_device_handle_t device,
                                 ByteView spirv, std::string_view options,
                                 const SpecializationConstants& constants, std::string* log) {
  return with_loader([&](const Dispatch& ze) {
    return build(ze, context, device, {InputKind::spirv, spirv, options, constants}, log);
  });
}

Result<Program> build_from_binary(ze_context_handle_t context, ze_device_handle_t device,
                                  ByteView binary, std::string_view options, std::string* log) {
  return with_loader([&](const Dispatch& ze) {
    return build(ze, context, device, {InputKind::binary, binary, options}, log);
  });
}

}  // namespace oclze::ze
