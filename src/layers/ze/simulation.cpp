// Intel's driver refuses to make memory resident when it simulates a GPU, and SYCL's v2 adapter
// cannot allocate without that. Nothing executes there, so the call can simply succeed.

#include <algorithm>
#include <cstring>

#include <level_zero/ze_ddi.h>

#include "device/simulated.hpp"
#include "layers/ze/chain.hpp"
#include "ze/info.hpp"

namespace oclze::ze_tracer::simulation {
namespace {

/// The start of the function tables that each handle points to, under
/// ZE_extension_driver_ddi_handles.
struct DriverTables {
  ze_api_version_t version;
  std::uint8_t is_valid;
  std::array<void*, 9> earlier_tables;
  ze_context_dditable_t* context;
};

bool has_tables_in_handles(ze_driver_handle_t driver) {
  const auto extensions = OCLZE_ZE_LIST(ze_driver_extension_properties_t(), api(),
                                        zeDriverGetExtensionProperties, driver);
  return extensions && std::ranges::any_of(*extensions, [](const auto& extension) {
           return std::strcmp(extension.name, "ZE_extension_driver_ddi_handles") == 0;
         });
}

/// A hook cannot change a call's result, so the function is replaced in the driver's table.
void listing_devices(ze_device_get_params_t& p) {
  void* native = *p.phDriver;
  if (native == nullptr || !has_tables_in_handles(*p.phDriver)) return;
  api().zelLoaderTranslateHandle(ZEL_HANDLE_DRIVER, *p.phDriver, &native);
  ze_context_dditable_t& context = *(*static_cast<DriverTables**>(native))->context;
  context.pfnMakeMemoryResident =
      context.pfnEvictMemory = [](auto...) { return ZE_RESULT_SUCCESS; };
}

}  // namespace

void add_to(Chain& chain) {
  if (intel_gpu_is_simulated()) chain.before<listing_devices>(fn::zeDeviceGet);
}

}  // namespace oclze::ze_tracer::simulation
