#pragma once

#include <functional>
#include <map>

#include <oclze/bytes.hpp>
#include <oclze/kernel_info.hpp>

#include "ocl/loader.hpp"

namespace oclze::ocl {

using BuildForLog = std::function<Result<std::string>(ByteView binary, const std::string& options)>;

/// Each kernel's registers and spills, which NVIDIA's driver tells only in a verbose build log. It
/// gets one from a copy of the program, so the caller's options and log stay as they are.
Result<std::map<std::string, KernelResources>> nvidia_resources(const Dispatch& cl,
                                                                cl_program program,
                                                                cl_device_id device,
                                                                const BuildForLog& build);

}  // namespace oclze::ocl
