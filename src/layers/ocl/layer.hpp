#pragma once

#include "ocl/loader.hpp"

namespace oclze::ocl_layer {

using ocl::Dispatch;

/// The layer or loader below this one.
extern Dispatch next;

// Each puts its own functions in a table that starts as a copy of `next`.
void intercept_platforms(Dispatch& table);
void intercept_queues(Dispatch& table);
void intercept_queue_profiling(Dispatch& table);
void intercept_programs(Dispatch& table);
void intercept_kernels(Dispatch& table);
void intercept_transfers(Dispatch& table);
void intercept_shared_memory(Dispatch& table);
void intercept_waits(Dispatch& table);
void intercept_extensions(Dispatch& table);
/// Comes last, and wraps all that is in the table.
void time_host_calls(Dispatch& table);

template <class Function>
void* as_address(Function* function) {
  return reinterpret_cast<void*>(function);
}

}  // namespace oclze::ocl_layer
