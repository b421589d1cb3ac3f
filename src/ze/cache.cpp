#include "ze/cache.hpp"

#include "ze/binary.hpp"
#include "ze/device.hpp"

namespace oclze::ze {

Result<cache::Compiler> compiler_of(const Dispatch& ze, ze_device_handle_t device) {
  cache::Compiler compiler{OCLZE_TRY(device_info(ze, device))};
  // A handle does not lead to its driver's library, so only a known one can be found.
  if (compiler.device.intel && compiler.device.type == DeviceType::gpu) {
    compiler.library = cache::library_named("libze_intel_gpu");
  }
  return compiler;
}

Result<cache::Entry> entry_of(const Dispatch& ze, ze_module_handle_t module,
                              const std::string& log) {
  auto binary = OCLZE_TRY(program_binary(ze, module));
  return cache::Entry{std::move(binary), log};
}

}  // namespace oclze::ze
