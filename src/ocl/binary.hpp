#pragma once

#include <vector>

#include <oclze/bytes.hpp>

#include "ocl/owned.hpp"

namespace oclze::ocl {

Result<Owned<cl_program>> create_from_binary(const Dispatch& cl, cl_context context,
                                             cl_device_id device, ByteView binary);

Result<std::string> log_of_building(const Dispatch& cl, cl_context context, cl_device_id device,
                                    ByteView binary, const std::string& options);

/// The devices that the program has been built for, in the program's order.
Result<std::vector<cl_device_id>> built_devices(const Dispatch& cl, cl_program program);

/// Or for a device that this one is a part of.
Result<void> check_built_for(const Dispatch& cl, cl_program program, cl_device_id device);

Result<Bytes> program_binary(const Dispatch& cl, cl_program program, cl_device_id device);

/// Intel's queries for ISA and kernel names take no device, and answer for one of their own choice.
/// So where there is one, this loads a copy for `device` alone. Null if the program itself will do.
Result<Owned<cl_program>> isolate_device(const Dispatch& cl, cl_program program,
                                         cl_device_id device);

/// Requires a kernel of a program for one Intel GPU.
Result<Bytes> isa_of(const Dispatch& cl, cl_kernel kernel);

}  // namespace oclze::ocl
