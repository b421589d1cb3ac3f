#include "ocl/root_devices.hpp"

#include <map>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "device/simulated.hpp"
#include "ocl/discovery.hpp"

namespace oclze::ocl {
namespace {

struct RootDevices {
  ForkSafeMutex mutex;
  std::map<cl_device_id, RootDevice> by_handle;
};

}  // namespace

Result<const RootDevice*> known_root(const Dispatch& cl, cl_device_id device) {
  auto& roots = immortal<RootDevices>();
  const std::lock_guard lock(roots.mutex);
  if (const auto found = roots.by_handle.find(device); found != roots.by_handle.end())
    return &found->second;
  cl_device_id root = OCLZE_TRY(root_device(cl, device));
  auto found = roots.by_handle.find(root);
  if (found == roots.by_handle.end()) {
    const auto traits = OCLZE_TRY(device_traits(cl, root));
    found = roots.by_handle.emplace(root, RootDevice{root, traits, is_simulated(traits.identity)})
                .first;
  }
  return &found->second;
}

}  // namespace oclze::ocl
