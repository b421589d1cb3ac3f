#pragma once

// What the layer knows about each of the program's programs. The feature `inputs` fills it in.

#include <map>

#include "base/immortal.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/common/identities.hpp"
#include "layers/ocl/chain.hpp"
#include "ocl/discovery.hpp"
#include "ocl/kernel.hpp"

namespace oclze::ocl_layer {

/// It is kept until the program's handle is reused, since kernels outlive their program's release.
struct KnownProgram {
  using ByDevice = std::map<cl_device_id, recorder::SharedInput>;

  /// The constants that have been set. A program cannot be asked for them.
  SpecializationConstants constants;
  /// The binaries that it was made from, without options.
  ByDevice binaries;
  /// The input of the last build, compile or link.
  ByDevice inputs;
};

inline auto& known_programs() { return immortal<recorder::ByHandle<cl_program, KnownProgram>>(); }

/// Gives the entry of the device, or else of its nearest ancestor, whose code a sub-device runs.
template <class Value>
Value nearest_entry(const std::map<cl_device_id, Value>& by_device, cl_device_id device) {
  for (cl_device_id each : ocl::lineage_of(driver, device).value_or({})) {
    if (const auto found = by_device.find(each); found != by_device.end()) return found->second;
  }
  // PoCL lists a program's sub-devices as their root, and other drivers the reverse.
  return by_device.size() == 1 ? by_device.begin()->second : Value();
}

/// Gives null if the build of the kernel's program was not seen.
inline recorder::SharedInput input_of(cl_kernel kernel, cl_device_id device) {
  return nearest_entry(known_programs().get(ocl::program_of(driver, kernel)).inputs, device);
}

}  // namespace oclze::ocl_layer
