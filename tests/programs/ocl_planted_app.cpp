// Each job plants values that a report must find. Those with a time print it, in nanoseconds.

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <string>
#include <thread>

#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <oclze/named_range.hpp>

namespace {

using Clock = std::chrono::steady_clock;

cl_device_id device;
cl_context context;
cl_command_queue queue;
cl_kernel kernel;

void print_time_since(Clock::time_point start) {
  std::printf("%ld\n", static_cast<long>(std::chrono::nanoseconds(Clock::now() - start).count()));
}

cl_kernel build_kernel(const char* source) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  const cl_int status = clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
  return status == CL_SUCCESS ? clCreateKernel(program, "k", nullptr) : nullptr;
}

cl_mem new_buffer(std::size_t bytes) { return clCreateBuffer(context, 0, bytes, nullptr, nullptr); }

[[gnu::noinline]] bool launch_planted(std::size_t group_size = 1) {
  const std::size_t items = 1000;
  return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, &group_size, 0, nullptr,
                                nullptr) == CL_SUCCESS;
}

void sleep_between_launches() {
  launch_planted();
  clFinish(queue);
  const auto start = Clock::now();
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  print_time_since(start);
  launch_planted();
}

void fail() {
  build_kernel("kernel void k() {\n  undeclared = 1;\n}");
  for (int i = 0; i < 50; ++i) launch_planted(64);
  clSVMAlloc(context, CL_MEM_READ_WRITE, std::size_t{1} << 50, 0);
  std::size_t size = 0;
  clGetDeviceInfo(device, 0x7777, 0, nullptr, &size);
}

void allocate() {
  cl_mem parent = new_buffer(1 << 20);
  const cl_buffer_region half{0, 1 << 19};
  cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &half, nullptr);
  clRetainMemObject(parent);
  clReleaseMemObject(parent);
  clReleaseMemObject(parent);
  // The sub-buffer keeps its parent's memory.
  clReleaseMemObject(new_buffer(2 << 20));
  clReleaseMemObject(part);
  // A buffer over SVM has no memory of its own.
  void* shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 2 << 20, 0);
  clReleaseMemObject(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 2 << 20, shared, nullptr));
  clSVMFree(context, shared);
  for (int i = 0; i < 3; ++i) new_buffer(1000);
}

void use_ranges() {
  const oclze::NamedRange all("all");
  for (int i = 0; i < 3; ++i) {
    const oclze::NamedRange step("step");
    launch_planted();
    launch_planted();
  }
  launch_planted();
}

void hang_until_alarm() {
  cl_event never = clCreateUserEvent(context, nullptr);
  alarm(1);
  clWaitForEvents(1, &never);
}

void rebuild() {
  const auto start = Clock::now();
  for (int i = 0; i < 3; ++i) build_kernel("kernel void k() {}");
  print_time_since(start);
}

}  // namespace

int main(int /*argc*/, char** argv) {
  cl_platform_id platform = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueue(context, device, 0, nullptr);
  kernel = build_kernel("kernel void k() {}");
  const std::string job = argv[1];
  if (job == "sleep") sleep_between_launches();
  if (job == "fail") fail();
  if (job == "allocate") allocate();
  if (job == "ranges") use_ranges();
  if (job == "hang") hang_until_alarm();
  if (job == "rebuild") rebuild();
  // The driver writes to this address, and crashes.
  if (job == "crash")
    clGetDeviceInfo(device, CL_DEVICE_TYPE, 8, reinterpret_cast<void*>(8), nullptr);
  return clFinish(queue);
}
