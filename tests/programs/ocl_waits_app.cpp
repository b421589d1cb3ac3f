// Each job waits for some launches of "awaited", while those of "blocked" cannot finish, and then
// dies.

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_ext.h>

#include "standin/ocl/script.hpp"

namespace {

cl_platform_id platform;
cl_device_id device;
cl_context context;
cl_kernel awaited;
cl_kernel blocked;

cl_command_queue new_queue(cl_command_queue_properties properties = 0) {
  return clCreateCommandQueue(context, device, properties, nullptr);
}

cl_event launch(cl_command_queue queue, cl_kernel kernel, int times, cl_event after = nullptr) {
  const std::size_t one = 1;
  cl_event last = nullptr;
  for (int i = 1; i <= times; ++i) {
    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, nullptr, after != nullptr ? 1 : 0,
                           after != nullptr ? &after : nullptr, i == times ? &last : nullptr);
  }
  clFlush(queue);
  return last;
}

/// Waits for 3 launches of an out-of-order queue, in one of several ways.
void wait_out_of_order(const std::string& way) {
  cl_command_queue queue = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const bool waits_for_all =
      way == "marker" || way == "read";  // PoCL finishes the queue for a read.
  cl_command_queue stuck =
      waits_for_all ? new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) : queue;
  launch(stuck, blocked, 500, clCreateUserEvent(context, nullptr));
  cl_event last = launch(queue, awaited, 1, launch(queue, awaited, 1));
  if (way == "barrier") clEnqueueBarrierWithWaitList(queue, 1, &last, nullptr);
  last = launch(queue, awaited, 1, way == "barrier" || way == "marker" ? nullptr : last);

  if (way == "marker") clEnqueueMarkerWithWaitList(queue, 0, nullptr, &last);
  if (way == "read") {
    int value = 0;
    cl_mem buffer = clCreateBuffer(context, 0, sizeof value, nullptr, nullptr);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 1, &last, nullptr);
  } else if (way == "other-queue") {
    cl_command_queue other = new_queue();
    clEnqueueBarrierWithWaitList(other, 1, &last, nullptr);
    clFinish(other);
  } else {
    clWaitForEvents(1, &last);
  }
}

/// Waits for 3 launches through another queue's, which stores its event where its wait list is. It
/// needs the stand-in driver, since PoCL aborts on that.
void wait_with_one_variable() {
  standin::ocl::set_spinning(true);
  cl_command_queue queue = new_queue();
  cl_event event = launch(queue, awaited, 2);
  launch(queue, blocked, 500);
  const std::size_t one = 1;
  clEnqueueNDRangeKernel(new_queue(), awaited, 1, nullptr, &one, nullptr, 1, &event, &event);
  clWaitForEvents(1, &event);
}

/// Makes a blocking read, whose awaited event another thread completes and releases.
void read_after_released_event() {
  cl_event gate = clCreateUserEvent(context, nullptr);
  const std::jthread other([gate] {
    usleep(100'000);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clReleaseEvent(gate);
  });
  std::vector<char> values(32 << 20);
  cl_mem buffer = clCreateBuffer(context, 0, values.size(), nullptr, nullptr);
  clEnqueueReadBuffer(new_queue(), buffer, CL_TRUE, 0, values.size(), values.data(), 1, &gate,
                      nullptr);
}

/// Needs the stand-in driver, where any question about the later launches would block.
void wait_beside_spinning_kernel(bool exits) {
  standin::ocl::set_spinning(true);
  cl_command_queue queue = new_queue();
  cl_event third = launch(queue, awaited, 3);
  launch(queue, blocked, 5000);
  clWaitForEvents(1, &third);
  clReleaseCommandQueue(queue);
  if (!exits) return;
  standin::ocl::set_spinning(false);
  std::exit(0);
}

/// Needs the stand-in driver, whose launches are over once they are flushed.
void wait_in_a_free() {
  void* blocking_free =
      clGetExtensionFunctionAddressForPlatform(platform, "clMemBlockingFreeINTEL");
  launch(new_queue(), awaited, 3);
  reinterpret_cast<clMemBlockingFreeINTEL_fn>(blocking_free)(context, nullptr);
}

}  // namespace

int main(int /*argc*/, char** argv) {
  alarm(100);
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  const std::string job = argv[1];
  const char* source = job == "out-of-order" || job == "released"
                           ? "kernel void awaited() {} kernel void blocked() {}"
                           : "awaited\nblocked";  // This is the stand-in's language.
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
  awaited = clCreateKernel(program, "awaited", nullptr);
  blocked = clCreateKernel(program, "blocked", nullptr);

  if (job == "out-of-order") wait_out_of_order(argv[2]);
  if (job.starts_with("spinning")) wait_beside_spinning_kernel(job == "spinning-until-exit");
  if (job == "one-variable") wait_with_one_variable();
  if (job == "released") read_after_released_event();
  if (job == "free") wait_in_a_free();
  std::raise(SIGKILL);
}
