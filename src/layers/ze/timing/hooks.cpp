#include "layers/ze/timing/hooks.hpp"

namespace oclze::ze_tracer::timing {

void add_to(Chain& chain) {
  for (const auto hook :
       {hook_builds, hook_devices, hook_event_kinds, hook_event_uses, hook_executions, hook_graphs,
        hook_kernels, hook_lists, hook_transfers, hook_waits})
    hook(chain);
}

}  // namespace oclze::ze_tracer::timing
