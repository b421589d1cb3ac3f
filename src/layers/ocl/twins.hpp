#pragma once

// A rule that changes a kernel's code launches a twin of that kernel, from a build of the layer's
// own. So the program's own objects, its other kernels, and any binary that it stores stay as they
// are.

#include "layers/common/changes.hpp"
#include "layers/ocl/chain.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl_layer::rules {

/// Makes a twin through `inner`, which must outlive it. Twins share their build while its context
/// lives.
Result<ocl::Owned<cl_kernel>> make_twin(const Dispatch& inner, const recorder::changes::Rule& rule,
                                        cl_kernel original, cl_device_id device);

/// Releases the builds of a context that the program has let go of.
void forget_twins_of(cl_context context);

}  // namespace oclze::ocl_layer::rules
