// ocl_kernel_app FILE SIZE [LOCAL [OPTIONS]]: builds the source, and launches each of its kernels
// five times on SIZE by SIZE work-items. Each takes (global float* out, global const float* in, int
// size). It prints a checksum of each one's output. A LOCAL of 0 leaves the size to the driver.

#include <array>
#include <fstream>

#include "programs/ocl_basics.hpp"

int main(int argc, char** argv) {
  using namespace ocl_basics;
  std::ifstream file(argv[1]);
  const std::string source(std::istreambuf_iterator<char>(file), {});
  const std::size_t size = std::stoul(argv[2]);
  const std::array global{size, size};
  const std::array<std::size_t, 2> local{argc > 3 ? std::stoul(argv[3]) : 0, 1};
  set_up();
  cl_program program = built(new_program(source.c_str()), argc > 4 ? argv[4] : "");
  std::array<cl_kernel, 8> kernels{};
  cl_uint count = 0;
  check(clCreateKernelsInProgram(program, kernels.size(), kernels.data(), &count));

  std::vector<float> input(size * size);
  for (std::size_t i = 0; i < input.size(); ++i) input[i] = 1 + (static_cast<float>(i % 1009) / 7);
  cl_mem in = new_buffer(input);
  for (cl_uint k = 0; k < count; ++k) {
    cl_mem out = new_buffer(std::vector<float>(input.size(), -1));
    set_arguments(kernels.at(k), out, in, static_cast<cl_int>(size));
    for (int i = 0; i < 5; ++i) {
      check(clEnqueueNDRangeKernel(queue, kernels.at(k), 2, nullptr, global.data(),
                                   local[0] != 0 ? local.data() : nullptr, 0, nullptr, nullptr));
    }
    double sum = 0;
    double weight = 0;
    for (const float value : contents_of<float>(out, input.size())) sum += value * ++weight;
    std::array<char, 256> name{};
    check(
        clGetKernelInfo(kernels.at(k), CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr));
    std::printf("%s %.17g\n", name.data(), sum);
  }
}
