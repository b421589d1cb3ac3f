// matmul [SIZE]: multiplies two matrices ten times. It is slow in two ways, for the guides to find:
// its kernel adds into memory, and it makes and fills its buffers anew for each product.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#include <oclze/ocl.hpp>

namespace {

namespace ocl = oclze::ocl;

constexpr char source[] = {
#include "matmul.cl.inc"
};

oclze::Result<cl_device_id> first_gpu_or_other() {
  for (const auto type : {oclze::DeviceType::gpu, oclze::DeviceType::any}) {
    const auto found = OCLZE_TRY(ocl::find_devices(type, oclze::VendorFilter::any));
    if (!found.devices.empty()) return found.devices.front();
  }
  return oclze::Error{oclze::ErrorKind::unsupported, "there is no OpenCL device"};
}

oclze::Result<void> multiply(int n) {
  cl_device_id device = OCLZE_TRY(first_gpu_or_other());
  const auto context = OCLZE_TRY(ocl::create_context(device));
  const auto queue = OCLZE_TRY(ocl::create_stream(context, device));
  const auto program = OCLZE_TRY(ocl::build_from_source(context, device, {source, sizeof source}));
  const auto kernel = OCLZE_TRY(ocl::create_kernel(program, "matmul"));

  const auto side = static_cast<std::size_t>(n);
  std::vector<float> input(side * side);
  std::vector<float> product(input.size());
  for (std::size_t i = 0; i < input.size(); ++i) input[i] = static_cast<float>(i % 7);
  const std::size_t bytes = input.size() * sizeof(float);

  const auto start = std::chrono::steady_clock::now();
  for (int round = 0; round < 10; ++round) {
    const auto a = OCLZE_TRY(ocl::create_buffer(context, device, bytes));
    const auto c = OCLZE_TRY(ocl::create_buffer(context, device, bytes));
    OCLZE_TRY(ocl::write(queue, a, input.data(), bytes));
    OCLZE_TRY(ocl::launch(queue, kernel, {oclze::Range(side, side)}, c, a, a, n));
    OCLZE_TRY(ocl::read(queue, product.data(), c, bytes));
  }
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  std::printf("10 products in %.1f ms; their elements sum to %.0f\n", taken.count(),
              std::accumulate(product.begin(), product.end(), 0.0));
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  const long size = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 240;
  if (size < 1 || size > 16384) {
    std::fputs("usage: matmul [SIZE], from 1 to 16384\n", stderr);
    return 2;
  }
  const auto done = multiply(static_cast<int>(size));
  if (!done) std::fprintf(stderr, "%s\n", to_string(done.error()).c_str());
  return done ? 0 : 1;
}
