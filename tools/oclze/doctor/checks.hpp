#pragma once

#include "base/files.hpp"
#include "doctor/finding.hpp"

namespace oclze::doctor {

/// Checks the OpenCL loader, each driver, and layers. Drivers are loaded only in child processes.
Findings check_opencl();

/// Checks the Level Zero loader and the devices that its drivers list, also in child processes.
Findings check_level_zero();

/// Checks whether this user can reach a GPU through the kernel. Reads `dev` and `sys` under `root`.
Findings check_render_nodes(const fs::path& root = "/");

}  // namespace oclze::doctor
