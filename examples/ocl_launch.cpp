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
constexpr int launches = 20;

oclze::Result<void> check(const char* call, cl_int status) {
  if (status == CL_SUCCESS) return {};
  return oclze::Error{oclze::ErrorKind::driver, call + (" gave " + std::to_string(status))};
}

/// An Intel GPU if there is one, or else anyone's GPU, or else anything.
oclze::Result<cl_device_id> choose_device() {
  using oclze::DeviceType, oclze::VendorFilter;
  auto found = must(ocl::find_devices());
  if (found.devices.empty()) found = must(ocl::find_devices(DeviceType::gpu, VendorFilter::any));
  if (found.devices.empty()) found = must(ocl::find_devices(DeviceType::any, VendorFilter::any));
  if (!found.devices.empty()) return found.devices.front();
  return oclze::Error{oclze::ErrorKind::unsupported, "no OpenCL device; try 'oclze doctor'"};
}

ocl::Memory upload(cl_context context, std::vector<float>& values) {
  cl_int status = CL_SUCCESS;
  ocl::Memory buffer(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(float),
                                    values.data(), &status));
  must(check("clCreateBuffer", status));
  return buffer;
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
  const ocl::Memory x_buffer = upload(context, x);
  const ocl::Memory y_buffer = upload(context, y);

  oclze::Profiler profiler;
  for (int i = 0; i < launches; ++i) {
    must(ocl::launch(profiler, queue, saxpy, {items}, 2.0F, x_buffer, y_buffer));
  }
  ocl::Event read;
  must(check("clEnqueueReadBuffer",
             clEnqueueReadBuffer(queue, y_buffer, CL_TRUE, 0, items * sizeof(float), y.data(), 0,
                                 nullptr, read.out())));
  must(ocl::track(profiler, read, "read result"));
  must(profiler.sync());

  if (!report_saxpy(info, x.data(), y.data(), items, launches)) return EXIT_FAILURE;
  std::printf("Binary: %zu bytes\n", must(ocl::kernel_binary(saxpy, device)).size());
  if (const auto isa = ocl::kernel_isa(saxpy, device)) std::printf("ISA: %zu bytes\n", isa->size());
  std::printf("\n%s", profiler.count_table().c_str());
}
