#pragma once

// The objects that a small OpenCL program needs, on the first platform's first device.

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <CL/cl.h>
#include <CL/cl_ext.h>

namespace ocl_basics {

inline cl_platform_id platform;
inline cl_device_id device;
inline cl_context context;
inline cl_command_queue queue;
inline cl_int status;

/// Ends the program if the call that has just set `status` has failed.
template <class Handle>
Handle checked(Handle made) {
  if (status == CL_SUCCESS) return made;
  std::printf("status %d\n", status);
  std::exit(3);
}

inline void check(cl_int outcome) { checked(status = outcome); }

inline cl_command_queue new_queue(cl_command_queue_properties properties = 0) {
  return checked(clCreateCommandQueue(context, device, properties, &status));
}

inline void set_up() {
  check(clGetPlatformIDs(1, &platform, nullptr));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  context = checked(clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status));
  queue = new_queue(CL_QUEUE_PROFILING_ENABLE);
}

inline cl_program new_program(const char* source) {
  return checked(clCreateProgramWithSource(context, 1, &source, nullptr, &status));
}

inline cl_program built(cl_program program, const char* options = "-w") {
  check(clBuildProgram(program, 0, nullptr, options, nullptr, nullptr));
  return program;
}

inline cl_kernel kernel_of(cl_program program, const char* name = "k") {
  return checked(clCreateKernel(program, name, &status));
}

template <class T>
cl_mem new_buffer(std::vector<T> contents, cl_mem_flags flags = 0) {
  return checked(clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, contents.size() * sizeof(T),
                                contents.data(), &status));
}

template <class... Values>
void set_arguments(cl_kernel kernel, const Values&... values) {
  cl_uint index = 0;
  // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are values
  (check(clSetKernelArg(kernel, index++, sizeof values, static_cast<const void*>(&values))), ...);
}

template <class T>
std::vector<T> contents_of(cl_mem buffer, std::size_t count) {
  std::vector<T> contents(count);
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, count * sizeof(T), contents.data(), 0,
                            nullptr, nullptr));
  return contents;
}

}  // namespace ocl_basics
