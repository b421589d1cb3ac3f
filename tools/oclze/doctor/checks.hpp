#pragma once

#include <optional>

#include "base/files.hpp"
#include "doctor/finding.hpp"

namespace oclze::doctor {

/// Checks the OpenCL loader, each driver, and layers. Drivers are loaded only in child processes.
Findings check_opencl();

/// Gives the library of an OpenCL driver that is installed, and that no .icd file names.
std::optional<std::string> unlisted_driver();

/// Checks the Level Zero loader and the devices that its drivers list, also in child processes.
Findings check_level_zero();

/// Checks whether this user can reach a GPU through the kernel. Reads `dev` and `sys` under `root`.
Findings check_render_nodes(const fs::path& root = "/");

}  // namespace oclze::doctor
