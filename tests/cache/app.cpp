// cache_app ocl|ze [stall]
//
// Builds one program, and prints "hit" or "compiled" and what the program is: its result, or on a
// GPU a hash of its code. With "stall" it writes half of the cache's entry, says so, and waits.

#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>

#include <fmt/core.h>

#include <oclze/oclze.hpp>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "cache/entry.hpp"
#include "support/spirv_kernels.hpp"

namespace oclze::test {
namespace {

bool stall = false;

Result<std::string> on_opencl() {
  cl_device_id device =
      OCLZE_TRY(ocl::find_devices(DeviceType::any, VendorFilter::any)).devices.at(0);
  const auto context = OCLZE_TRY(ocl::create_context(device));
  const auto program = OCLZE_TRY(ocl::build_from_source(
      context, device, "kernel void k(global int* p) { *p = 6 * N; }", "-DN=7"));
  const auto kernel = OCLZE_TRY(ocl::create_kernel(program, "k"));
  if (const auto isa = ocl::kernel_isa(kernel, device)) return wide_hash(*isa);

  const auto queue = OCLZE_TRY(ocl::create_queue(context, device));
  cl_int value = 0;
  const ocl::Memory buffer(clCreateBuffer(context, 0, sizeof value, nullptr, nullptr));
  OCLZE_TRY(ocl::launch(queue, kernel, {1}, buffer));
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, nullptr, nullptr);
  return std::to_string(value);
}

Result<std::string> on_level_zero() {
  ze_device_handle_t device = OCLZE_TRY(ze::find_devices()).devices.at(0);
  const auto context = OCLZE_TRY(ze::create_context(device));
  const auto program = OCLZE_TRY(ze::build_from_spirv(context, device, spirv_kernels()));
  const auto kernel = OCLZE_TRY(ze::create_kernel(program, "scale"));
  return wide_hash(OCLZE_TRY(ze::kernel_isa(kernel)));
}

}  // namespace
}  // namespace oclze::test

// The library is linked in statically, so its writes come here.
extern "C" ssize_t write(int file, const void* data, size_t size) {  // NOLINT(*-parameter-name)
  using namespace oclze;
  if (!test::stall || !as_text({data, size}).starts_with(cache::entry_magic)) {
    return syscall(SYS_write, file, data, size);
  }
  syscall(SYS_write, file, data, size / 2);
  std::puts("writing");
  std::fflush(stdout);
  for (;;) pause();
}

int main(int argc, char** argv) {
  using namespace oclze;
  test::stall = argc > 2;
  const bool level_zero = argc > 1 && argv[1] == std::string_view("ze");
  const auto result = guarded(level_zero ? test::on_level_zero : test::on_opencl);
  if (!result) {
    std::fprintf(stderr, "%s\n", to_string(result.error()).c_str());
    return 1;
  }
  std::printf("%s %s\n", cache_counters().hits == 1 ? "hit" : "compiled", result->c_str());
}
