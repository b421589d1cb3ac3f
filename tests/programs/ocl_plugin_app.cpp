// Twice opens the loader, leaves a command running, and closes it, as a plug-in host might.

#include <dlfcn.h>

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#define CALL(function, ...) \
  reinterpret_cast<decltype(&function)>(dlsym(loader, #function))(__VA_ARGS__)

int main() {
  for (int round = 0; round < 2; ++round) {
    void* loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    CALL(clGetPlatformIDs, 1, &platform, nullptr);
    CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    cl_context context = CALL(clCreateContext, nullptr, 1, &device, nullptr, nullptr, nullptr);
    cl_command_queue queue =
        CALL(clCreateCommandQueueWithProperties, context, device, nullptr, nullptr);
    cl_mem buffer = CALL(clCreateBuffer, context, CL_MEM_READ_WRITE, 64, nullptr, nullptr);
    cl_event never = CALL(clCreateUserEvent, context, nullptr);
    CALL(clEnqueueFillBuffer, queue, buffer, &round, sizeof round, 0, 64, 1, &never, nullptr);
    dlclose(loader);
  }
}
