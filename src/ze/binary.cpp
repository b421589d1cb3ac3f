#include "ze/binary.hpp"

#include <oclze/ze/program.hpp>

#include "binary/intel.hpp"
#include "ze/info.hpp"
#include "ze/kernel.hpp"

namespace oclze::ze {
namespace {

/// With several drivers a loader may wrap every handle. It forgets a failed build's log, and then
/// crashes on any use of it.
bool log_is_usable(const Dispatch& ze, ze_context_handle_t context, ze_result_t status) {
  void* unwrapped = context;
  if (status != ZE_RESULT_SUCCESS)
    ze.zelLoaderTranslateHandle(ZEL_HANDLE_CONTEXT, context, &unwrapped);
  return unwrapped == context;
}

Result<Bytes> isa_in_module(const Dispatch& ze, const KernelRef& kernel, const std::string& name) {
  OCLZE_TRY(require_module(kernel));
  const auto program = OCLZE_TRY(program_binary(ze, kernel.module));
  const auto all = OCLZE_TRY(binary::find_isa(program));
  const auto found = all.find(name);
  if (found == all.end()) {
    return make_error(ErrorKind::unsupported, "the module's binary has no code for '{}'", name);
  }
  return Bytes(found->second.begin(), found->second.end());
}

/// The validation layer refuses the null buffer that asks for the size. The driver fills no more
/// than it is offered, so room to spare means that the code is whole.
Result<Bytes> isa_of_unknown_size(const Dispatch& ze, ze_kernel_handle_t kernel) {
  for (Bytes isa(256);; isa.resize(isa.size() * 4)) {
    std::size_t size = isa.size();
    OCLZE_TRY(check("zeKernelGetBinaryExp", ze.zeKernelGetBinaryExp(kernel, &size, isa.data())));
    if (size < isa.size()) {
      isa.resize(size);
      return isa;
    }
  }
}

}  // namespace

Result<Bytes> program_binary(const Dispatch& ze, ze_module_handle_t module) {
  OCLZE_TRY(require(module, "module"));
  auto binary = OCLZE_TRY(OCLZE_ZE_BYTES(std::uint8_t(), ze, zeModuleGetNativeBinary, module));
  if (binary.empty()) return make_error(ErrorKind::unsupported, "the driver gives no binary");
  return binary;
}

Result<Bytes> isa_from_driver(const Dispatch& ze, ze_kernel_handle_t kernel) {
  auto asked = OCLZE_ZE_BYTES(std::uint8_t(), ze, zeKernelGetBinaryExp, kernel);
  const bool size_refused =
      !asked && asked.error().native_code == ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  auto isa = OCLZE_TRY(size_refused ? isa_of_unknown_size(ze, kernel) : std::move(asked));
  if (isa.empty()) return make_error(ErrorKind::unsupported, "the driver gives no kernel ISA");
  return isa;
}

std::string read_log(const Dispatch& ze, ze_context_handle_t context, ze_result_t status,
                     ze_module_build_log_handle_t log) {
  if (log == nullptr) return "";
  if (!log_is_usable(ze, context, status)) {
    return "the loader cannot give a failed build's log while it has several drivers; choose one "
           "with ZE_ENABLE_ALT_DRIVERS";
  }
  return text_in(OCLZE_ZE_BYTES('\0', ze, zeModuleBuildLogGetString, log).value_or({}));
}

std::string take_log(const Dispatch& ze, ze_context_handle_t context, ze_result_t status,
                     ze_module_build_log_handle_t log) {
  const auto owned = own(ze, log_is_usable(ze, context, status) ? log : nullptr);
  return read_log(ze, context, status, log);
}

Result<Bytes> program_binary(ze_module_handle_t module) {
  return with_loader([&](const Dispatch& ze) { return program_binary(ze, module); });
}

Result<Bytes> kernel_binary(KernelRef kernel) {
  return with_loader([&](const Dispatch& ze) -> Result<Bytes> {
    OCLZE_TRY(require_module(kernel));
    return program_binary(ze, kernel.module);
  });
}

Result<Bytes> kernel_isa(KernelRef kernel) {
  return with_loader([&](const Dispatch& ze) -> Result<Bytes> {
    const auto name = OCLZE_TRY(kernel_name(ze, kernel.handle));
    auto isa = isa_in_module(ze, kernel, name);
    if (isa) return isa;
    auto loaded = isa_from_driver(ze, kernel.handle);
    return loaded ? loaded : isa;
  });
}

}  // namespace oclze::ze
