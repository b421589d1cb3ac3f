#pragma once

// What the feature follows of the program's objects: the arguments of kernels, and the memory and
// samplers that those may name.

#include "layers/common/capture/draft.hpp"
#include "layers/ocl/chain.hpp"

namespace oclze::ocl_layer::capturing {

namespace captures = recorder::captures;

/// The table below this feature.
inline Table next;

struct KernelState {
  std::vector<captures::Passed> arguments;
  /// The program has said that the kernel follows pointers to SVM or USM.
  bool follows_pointers = false;
};

KernelState state_of(cl_kernel kernel);

enum class ObjectKind { none, memory, sampler };

/// Says what a word is a live handle of.
ObjectKind kind_of_object(const void* handle);

void hook_objects(Table& table);

}  // namespace oclze::ocl_layer::capturing
