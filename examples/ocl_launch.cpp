// Finds a device, builds a kernel, clones it, launches it with profiling, checks the result and
// extracts its code. Run it with OCLZE_JIT_DUMP=1 to get a dump as well.

#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

#include <oclze/oclze.hpp>

#include "common.hpp"

namespace ocl = oclze::ocl;

namespace {

constexpr const char* source = R"(
kernel void saxpy(float a, global const float* x, global float* y) {
  const size_t i = get_global_id(0);
  y[i] += a * x[i];
}
)";

constexpr std::size_t items = 1 << 16;
constexpr std::size_t bytes = items * sizeof(float);
constexpr int launches = 20;

/// An Intel GPU if there is one, or else anyone's GPU, or else anything.
oclze::Result<cl_device_id> choose_device() {
  using oclze::DeviceType, oclze::VendorFilter;
  auto found = must(ocl::find_devices());
  if (found.devices.empty()) found = must(ocl::find_devices(DeviceType::gpu, VendorFilter::any));
  if (found.devices.empty()) found = must(ocl::find_devices(DeviceType::any, VendorFilter::any));
  if (!found.devices.empty()) return found.devices.front();
  return oclze::Error{oclze::ErrorKind::unsupported, "no OpenCL device; try 'oclze doctor'"};
}

}  // namespace

int main() {
  cl_device_id device = must(choose_device());
  const oclze::DeviceInfo info = must(ocl::device_info(device));
  const oclze::EuCount eus = must(ocl::eu_count(device));
  std::printf("%s: EU count %u, from %s\n", info.name.c_str(), eus.count,
              std::string(to_string(eus.source)).c_str());

  const ocl::Context context = must(ocl::create_context(device));
  const ocl::Queue queue = must(ocl::create_queue(context, device));
  const ocl::Program program = must(ocl::build_from_source(context, device, source));
  const ocl::Kernel original = must(ocl::create_kernel(program, "saxpy"));
  const ocl::Kernel saxpy = must(ocl::clone_kernel(original)).kernel;

  std::vector<float> x(items);
  std::vector<float> y(items, 1.0F);
  std::iota(x.begin(), x.end(), 0.0F);
  const ocl::Memory x_buffer = must(ocl::create_buffer(context, device, bytes));
  const ocl::Memory y_buffer = must(ocl::create_buffer(context, device, bytes));
  must(ocl::write(queue, x_buffer, x.data(), bytes));
  must(ocl::write(queue, y_buffer, y.data(), bytes));

  oclze::Profiler profiler;
  for (int i = 0; i < launches; ++i) {
    must(ocl::launch(profiler, queue, saxpy, {items}, 2.0F, x_buffer, y_buffer));
  }
  must(ocl::read(profiler, queue, y.data(), y_buffer, bytes));
  must(profiler.sync());

  if (!report_saxpy(info, x.data(), y.data(), items, launches)) return EXIT_FAILURE;
  std::printf("Binary: %zu bytes\n", must(ocl::kernel_binary(saxpy, device)).size());
  if (const auto isa = ocl::kernel_isa(saxpy, device)) std::printf("ISA: %zu bytes\n", isa->size());
  std::printf("\n%s", profiler.count_table().c_str());
}
