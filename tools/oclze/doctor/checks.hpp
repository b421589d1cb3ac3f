#pragma once

#include "base/files.hpp"
#include "doctor/finding.hpp"

namespace oclze::doctor {

/// The loader, each driver, and layers. Drivers are loaded only in child processes.
Findings check_opencl();

/// The loader, and what its drivers list, likewise.
Findings check_level_zero();

/// Whether this user can reach a GPU through the kernel. Reads `dev` and `sys` under `root`.
Findings check_render_nodes(const fs::path& root = "/");

}  // namespace oclze::doctor
