#pragma once

#include <map>
#include <string>
#include <string_view>

#include <oclze/kernel_info.hpp>

namespace oclze::binary {

/// Each kernel's registers and spill stores, from what NVIDIA's driver logs under -cl-nv-verbose.
std::map<std::string, KernelResources> read_nvidia_log(std::string_view log);

}  // namespace oclze::binary
