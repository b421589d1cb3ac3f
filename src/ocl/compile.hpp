#pragma once

#include "ocl/owned.hpp"
#include "recipe/checked_recipe.hpp"

namespace oclze::ocl {

/// Builds a new program, past the dump and the cache.
Result<Owned<cl_program>> compile(const Dispatch& cl, cl_context context, cl_device_id device,
                                  const CheckedRecipe& recipe);

}  // namespace oclze::ocl
