#pragma once

// A program that is loaded from a binary has lost its build log, and on some drivers its argument
// info. This keeps both for the programs that came from the cache.

#include <vector>

#include <oclze/kernel_info.hpp>

#include "cache/entry.hpp"
#include "ocl/loader.hpp"

namespace oclze::ocl {

/// For an entry: a line for each argument of each kernel.
std::string list_arguments(const Dispatch& cl, cl_program program);

void remember_cached_program(const Dispatch& cl, cl_program program, cl_device_id device,
                             const cache::Entry& entry);

/// For a new program, which may have the address of a released one from the cache.
void forget_cached_program(cl_program program);

/// Any program's build log. For one from the cache, that of the build which compiled it.
Result<std::string> log_of(const Dispatch& cl, cl_program program, cl_device_id device);

/// Empty unless the kernel's program came from the cache.
std::vector<ArgumentInfo> cached_arguments(const Dispatch& cl, cl_kernel kernel);

}  // namespace oclze::ocl
