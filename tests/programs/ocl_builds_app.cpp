// ocl_builds_app STEP SOURCE [OPTIONS]: makes a program in one of several ways, and launches its
// kernel "k". For the step "load", SOURCE names a binary.

#include <sys/wait.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

int main(int argc, char** argv) {
  const std::string step = argv[1];
  const char* source = argv[2];
  const char* options = argc > 3 ? argv[3] : "";
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);

  static std::atomic<bool> called_back = false;
  const auto notify = +[](cl_program, void*) { called_back = true, called_back.notify_all(); };
  const auto callback = step.ends_with("with-callback") ? notify : nullptr;
  cl_int status = CL_SUCCESS;
  if (step == "load") {
    std::ifstream file(source);
    const std::vector<unsigned char> binary(std::istreambuf_iterator<char>(file), {});
    const unsigned char* bytes = binary.data();
    const std::size_t size = binary.size();
    program = clCreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, nullptr);
  }
  if (step.starts_with("build") || step == "load")
    status = clBuildProgram(program, 0, nullptr, options, callback, nullptr);
  if (step.starts_with("link")) {
    const char* text = "#define VALUE 3";
    const char* name = "value.h";
    cl_program header = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    clCompileProgram(program, 0, nullptr, "-DFROM_COMPILE", 1, &header, &name, nullptr, nullptr);
    program = clLinkProgram(context, 0, nullptr, options, 1, &program, callback, nullptr, &status);
  }
  if (callback != nullptr && status == CL_SUCCESS) called_back.wait(false);

  if (cl_kernel kernel = clCreateKernel(program, "k", nullptr)) {
    const std::size_t one = 1;
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, nullptr, 0, nullptr, nullptr);
    clFinish(queue);
    // A driver refuses to build a program that has a kernel.
    if (step == "build-twice") {
      std::array<char, 64> kept{};
      status = clBuildProgram(program, 0, nullptr, "-DSECOND", nullptr, nullptr);
      clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, kept.size(), kept.data(),
                            nullptr);
      std::puts(kept.data());
    }
  }
  std::printf("status %d, children %d\n", status, waitpid(-1, nullptr, WNOHANG | __WALL));
}
