#include "dump/onednn_files.hpp"

#include <atomic>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/warnings.hpp"

namespace oclze::dump {
namespace {

/// As in oneDNN, one sequence runs through all of a process's kernels.
constinit std::atomic<std::uint64_t> next_number{0};

Result<void> write_numbered(std::string_view kernel, ByteView isa) {
  const Staging staging(".");
  OCLZE_TRY(write_new_file(staging.path(), isa));
  const std::string stem = "dnnl_dump_gpu_" + safe_file_name(kernel);
  bool published = false;
  while (!published) {
    published = OCLZE_TRY(staging.publish(fmt::format("{}.{}.bin", stem, next_number++)));
  }
  return {};
}

}  // namespace

Result<void> write_onednn_files(const Build& build) {
  for (const Kernel& kernel : build.kernels) {
    if (kernel.isa) {
      OCLZE_TRY(write_numbered(kernel.name, *kernel.isa));
    } else {
      warn_once("onednn-no-isa",
                fmt::format("'{}' gives no kernel ISA, so there are no dnnl_dump_gpu files for it; "
                            "OCLZE_JIT_DUMP=1 dumps its program binaries",
                            build.device.name));
    }
  }
  return {};
}

}  // namespace oclze::dump
