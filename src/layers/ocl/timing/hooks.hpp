#pragma once

#include "layers/ocl/chain.hpp"

namespace oclze::ocl_layer::timing {

extern Table next;

// Each file of the feature has one of these, which puts that file's hooks in the table.
void hook_builds(Table& table);
void hook_command_buffers(Table& table);
void hook_kernels(Table& table);
void hook_queue_profiling(Table& table);
void hook_queues(Table& table);
void hook_shared_memory(Table& table);
void hook_transfers(Table& table);
void hook_waits(Table& table);

}  // namespace oclze::ocl_layer::timing
