#pragma once

// A stand-in OpenCL driver, for what real drivers cannot be made to do. It runs no kernels.
// machine.cpp lists its platforms and devices.

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include <CL/cl.h>

namespace standin::ocl {

/// Change it only while no other thread is inside the driver.
struct Script {
  /// The number of the call to refuse with CL_OUT_OF_RESOURCES, counting from 1. Releases are
  /// exempt.
  std::size_t failing_call = 0;
  /// While set, flushed commands do not finish.
  bool stalled = false;
  /// What commands end with: CL_COMPLETE or an error.
  cl_int command_status = CL_COMPLETE;
  /// QUEUED, SUBMIT, START and END, from the device's clock at the time of enqueueing.
  std::array<std::int64_t, 4> times{0, 10, 20, 120};
  bool stamps_markers = true;
  bool gives_binaries = true;
  bool reuses_kernel_handles = false;
};

struct Observations {
  std::size_t calls = 0;
  std::string failed_call;
  std::size_t launches = 0;
  std::size_t markers = 0;
  std::size_t events_made = 0;
  std::size_t binary_queries = 0;
  /// Counts the questions about a kernel's name, program and resources.
  std::size_t kernel_queries = 0;
  /// For the times of a command that is not over, which Intel's newest driver answers by waiting.
  std::size_t early_time_queries = 0;
  /// Of every kind, less releases. Not cleared by `reset`.
  std::int64_t references = 0;
  bool clones_overlapped = false;
};

#pragma GCC visibility push(default)
Script& script();
const Observations& observed();
void reset();
/// While a kernel spins, asking for the state of a command that no wait has covered blocks, as on
/// some of Intel's GPUs. Any thread may call this at any time.
void set_spinning(bool is_spinning);
#pragma GCC visibility pop

}  // namespace standin::ocl
