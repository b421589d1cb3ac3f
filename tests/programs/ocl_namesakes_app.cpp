// On each device, launches kernels of one name from four programs, 1 to 4 times. Each program is
// released before the next is made, so handles come up again.

#include <array>
#include <cstddef>
#include <span>
#include <utility>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

int main() {
  cl_platform_id platform = nullptr;
  std::array<cl_device_id, 2> devices{};
  cl_uint count = 0;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), &count);
  cl_context context = clCreateContext(nullptr, count, devices.data(), nullptr, nullptr, nullptr);
  const char* first = "kernel void k() {}";
  const char* second = "kernel void k() { barrier(CLK_LOCAL_MEM_FENCE); }";
  int launches = 0;
  for (auto [source, options] : {std::pair(first, "-DALL -DN=1"),
                                 {first, "-DALL -D N=2"},
                                 {first, "-DALL -DN=3"},
                                 {second, "-DALL -DN=3"}}) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    clBuildProgram(program, 0, nullptr, options, nullptr, nullptr);
    cl_kernel kernel = clCreateKernel(program, "k", nullptr);
    clBuildProgram(program, 0, nullptr, "-DREFUSED", nullptr, nullptr);
    clReleaseProgram(program);
    ++launches;
    for (cl_device_id device : std::span(devices.data(), count)) {
      cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
      const std::size_t one = 1;
      for (int i = 0; i < launches; ++i)
        clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, nullptr, 0, nullptr, nullptr);
      clFinish(queue);
      clReleaseCommandQueue(queue);
    }
    clReleaseKernel(kernel);
  }
}
