#pragma once

#include "layers/ze/chain.hpp"

namespace oclze::ze_tracer::timing {

// Each file of the feature has one of these, which gives the chain that file's hooks.
void hook_builds(Chain& chain);
void hook_devices(Chain& chain);
void hook_event_kinds(Chain& chain);
void hook_event_uses(Chain& chain);
void hook_executions(Chain& chain);
void hook_graphs(Chain& chain);
void hook_kernels(Chain& chain);
void hook_lists(Chain& chain);
void hook_transfers(Chain& chain);
void hook_waits(Chain& chain);

trace::DevicePlace place_of(ze_device_handle_t device);

}  // namespace oclze::ze_tracer::timing
