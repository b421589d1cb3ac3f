#pragma once

#include "dump/build.hpp"

namespace oclze::dump {

/// Writes each kernel's bare ISA to `dnnl_dump_gpu_<kernel>.<n>.bin` in the working folder.
Result<void> write_onednn_files(const Build& build);

}  // namespace oclze::dump
