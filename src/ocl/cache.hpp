#pragma once

#include <span>

#include "base/program_input.hpp"
#include "cache/compiler.hpp"
#include "cache/entry.hpp"
#include "ocl/owned.hpp"

namespace oclze::ocl {

Result<cache::Compiler> compiler_of(const Dispatch& cl, cl_device_id device);

/// What to keep of a program that has just been compiled. Gives `ErrorKind::unsupported` if its
/// binary could not stand in for it.
Result<cache::Entry> entry_of(const Dispatch& cl, cl_context context, cl_program program,
                              cl_device_id device, const ProgramInput& input,
                              std::span<const ProgramInput> linked = {});

/// Null if the driver refuses the binary.
Owned<cl_program> load_entry(const Dispatch& cl, cl_context context, cl_device_id device,
                             const cache::Entry& entry, std::string_view options);

}  // namespace oclze::ocl
