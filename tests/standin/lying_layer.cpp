// An OpenCL layer that stands for a faulty driver or loader. LYING_LAYER names its one fault.

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <string>

#pragma GCC visibility push(default)
#include <CL/cl_layer.h>
#pragma GCC visibility pop

namespace {

cl_icd_dispatch real;
cl_icd_dispatch lying;

std::string name_of(cl_kernel kernel) {
  char name[64] = "";
  real.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, nullptr);
  return name;
}

bool is_replay() {
  std::ifstream file("/proc/self/cmdline");
  const std::string words(std::istreambuf_iterator<char>(file), {});
  return words.find(std::string("\0replay\0", 8)) != std::string::npos;
}

cl_int read_wrongly(cl_command_queue queue, cl_mem buffer, cl_bool /*blocking*/, size_t offset,
                    size_t size, void* to, cl_uint count, const cl_event* waits, cl_event* event) {
  const cl_int status =
      real.clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, to, count, waits, event);
  *static_cast<char*>(to) ^= 1;
  return status;
}

cl_int launch_twice(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                    const size_t* offset, const size_t* global, const size_t* local, cl_uint count,
                    const cl_event* waits, cl_event* event) {
  if (name_of(kernel) == "spin")
    real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits,
                                nullptr);
  return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits,
                                     event);
}

cl_int launch_half(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                   const size_t* offset, const size_t* global, const size_t* local, cl_uint count,
                   const cl_event* waits, cl_event* event) {
  const size_t half = *global / 2;
  return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset,
                                     name_of(kernel) == "probe" ? &half : global, local, count,
                                     waits, event);
}

/// The host waits twice as long as the kernel is said to take.
cl_int wait_longer(cl_uint count, const cl_event* events) {
  const cl_int status = real.clWaitForEvents(count, events);
  cl_ulong start = 0;
  cl_ulong end = 0;
  real.clGetEventProfilingInfo(*events, CL_PROFILING_COMMAND_START, sizeof start, &start, nullptr);
  real.clGetEventProfilingInfo(*events, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr);
  usleep(static_cast<useconds_t>((end - start) / 1000));
  return status;
}

cl_int end_later(cl_event event, cl_profiling_info name, size_t size, void* value,
                 size_t* written) {
  const cl_int status = real.clGetEventProfilingInfo(event, name, size, value, written);
  if (name == CL_PROFILING_COMMAND_END) *static_cast<cl_ulong*>(value) += 5'000'000;
  return status;
}

cl_program refuse_binary(cl_context /*context*/, cl_uint /*count*/, const cl_device_id* /*devices*/,
                         const size_t* /*sizes*/, const unsigned char** /*binaries*/,
                         cl_int* /*each*/, cl_int* status) {
  *status = CL_INVALID_BINARY;
  return nullptr;
}

}  // namespace

cl_int CL_API_CALL clGetLayerInfo(cl_layer_info /*param_name*/, size_t /*param_value_size*/,
                                  void* param_value, size_t* /*param_value_size_ret*/) {
  *static_cast<cl_layer_api_version*>(param_value) = CL_LAYER_API_VERSION_100;
  return CL_SUCCESS;
}

cl_int CL_API_CALL clInitLayer(cl_uint /*num_entries*/, const cl_icd_dispatch* target_dispatch,
                               cl_uint* num_entries_ret,
                               const cl_icd_dispatch** layer_dispatch_ret) {
  lying = real = *target_dispatch;
  const char* named = std::getenv("LYING_LAYER");
  const std::string fault = named != nullptr ? named : "";
  if (fault == "reads" || (fault == "replays" && is_replay()))
    lying.clEnqueueReadBuffer = read_wrongly;
  if (fault == "repeats") lying.clEnqueueNDRangeKernel = launch_twice;
  if (fault == "skips") lying.clEnqueueNDRangeKernel = launch_half;
  if (fault == "dawdles") lying.clWaitForEvents = wait_longer;
  if (fault == "events") lying.clGetEventProfilingInfo = end_later;
  if (fault == "binaries") lying.clCreateProgramWithBinary = refuse_binary;
  *num_entries_ret = sizeof lying / sizeof(void*);
  *layer_dispatch_ret = &lying;
  return CL_SUCCESS;
}
