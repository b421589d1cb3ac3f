#include "layers/ocl/timing/hooks.hpp"

namespace oclze::ocl_layer::timing {

Table next;

void add_to(Table& table) {
  next = table;
  for (const auto hook : {hook_builds, hook_command_buffers, hook_kernels, hook_queue_profiling,
                          hook_queues, hook_shared_memory, hook_transfers, hook_waits}) {
    hook(table);
  }
}

}  // namespace oclze::ocl_layer::timing
