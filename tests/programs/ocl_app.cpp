#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_ext.h>

#include "support/spirv_kernels.hpp"

namespace {

const char* source = R"(
kernel void add(global int* p) { p[get_global_id(0)] += 1; }
kernel void add2(global int* p) { p[get_global_id(0)] += 2; }
kernel void fault(global int* p) { if (get_global_size(0) == 64) *(global volatile int*)((size_t)p[0] & 8) = 1; }
)";

cl_platform_id platform;
cl_device_id device;
cl_context context;
cl_command_queue queue;
cl_program program;
cl_mem buffer;
std::array<int, 64> values;

cl_kernel kernel_named(const char* name) {
  cl_kernel kernel = clCreateKernel(program, name, nullptr);
  clSetKernelArg(kernel, 0, sizeof(void*), &buffer);
  return kernel;
}

cl_event launch(const char* name, int times, cl_command_queue on = queue, std::size_t items = 64) {
  cl_kernel kernel = kernel_named(name);
  cl_event last = nullptr;
  for (int i = 1; i <= times; ++i) {
    clEnqueueNDRangeKernel(on, kernel, 1, nullptr, &items, nullptr, 0, nullptr,
                           i == times ? &last : nullptr);
  }
  clReleaseKernel(kernel);
  clFlush(on);
  return last;
}

/// As C++ wrappers do all the time.
void copy_queue() {
  clRetainCommandQueue(queue);
  clReleaseCommandQueue(queue);
}

void print_result() {
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values.data(), 0, nullptr, nullptr);
  std::printf("result %d\n", values[0]);
}

/// Prints whatever a layer could disturb.
void plain() {
  cl_event event = launch("add", 5);
  launch("add2", 3, queue, 32);
  const std::size_t too_large = 1 << 20;
  std::printf("refused %d\n", clEnqueueNDRangeKernel(queue, kernel_named("add"), 1, nullptr,
                                                     &too_large, &too_large, 0, nullptr, nullptr));
  print_result();

  const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, 0, 0};
  for (cl_command_queue each :
       {queue, clCreateCommandQueueWithProperties(context, device, list, nullptr),
        clCreateCommandQueueWithProperties(context, device, nullptr, nullptr)}) {
    cl_ulong flags = 9;
    std::size_t size = 9;
    clGetCommandQueueInfo(each, CL_QUEUE_PROPERTIES, sizeof flags, &flags, nullptr);
    clGetCommandQueueInfo(each, CL_QUEUE_PROPERTIES_ARRAY, 0, nullptr, &size);
    std::printf("queue %lu %zu\n", flags, size);
  }
  cl_ulong time = 0;
  std::printf("profile %d\n", clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time,
                                                      &time, nullptr));
}

void transfers() {
  std::array<char, 256> host{};
  const std::size_t origin[] = {0, 0, 0};
  const std::size_t region[] = {4, 2, 1};
  const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, 4, 2};
  cl_mem image = clCreateImage(context, CL_MEM_READ_WRITE, &format, &shape, nullptr, nullptr);
  void* shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0);
  clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 8, 100, host.data(), 0, nullptr, nullptr);
  clEnqueueCopyBuffer(queue, buffer, buffer, 0, 128, 16, 0, nullptr, nullptr);
  clEnqueueWriteImage(queue, image, CL_FALSE, origin, region, 0, 0, host.data(), 0, nullptr,
                      nullptr);
  clEnqueueSVMMemcpy(queue, CL_FALSE, host.data() + 128, shared, 48, 0, nullptr, nullptr);
  clEnqueueMigrateMemObjects(queue, 1, &image, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, 0, nullptr,
                             nullptr);
  clEnqueueMapBuffer(queue, buffer, CL_FALSE, CL_MAP_WRITE_INVALIDATE_REGION, 128, 64, 0, nullptr,
                     nullptr, nullptr);
  clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 4, 24, 0, nullptr, nullptr, nullptr);
}

#define CALL_BY_NAME(function) \
  reinterpret_cast<function##_fn>(clGetExtensionFunctionAddressForPlatform(platform, #function))

// The headers have no types for these.
using clEnqueueNDCountKernelINTEL_fn = decltype(&clEnqueueNDRangeKernel);
using clSetProgramSpecializationConstant_fn = decltype(&clSetProgramSpecializationConstant);

/// Needs Intel's GPU driver.
void intel_extensions() {
  void* memory = CALL_BY_NAME(clSharedMemAllocINTEL)(context, device, nullptr, 256, 0, nullptr);
  CALL_BY_NAME(clEnqueueMemcpyINTEL)
  (queue, CL_TRUE, memory, values.data(), 200, 0, nullptr, nullptr);
  CALL_BY_NAME(clEnqueueMigrateMemINTEL)
  (queue, memory, 128, CL_MIGRATE_MEM_OBJECT_HOST, 0, nullptr, nullptr);
  const void* whole = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 0);
  clEnqueueSVMMigrateMem(queue, 1, &whole, nullptr, 0, 0, nullptr, nullptr);

  const auto spirv = oclze::test::spirv_kernels();
  const int five = 5;
  program = CALL_BY_NAME(clCreateProgramWithILKHR)(context, spirv.data(), spirv.size(), nullptr);
  CALL_BY_NAME(clSetProgramSpecializationConstant)(program, 7, sizeof five, &five);
  clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
  const std::size_t groups = 2;
  const std::size_t local = 16;
  CALL_BY_NAME(clEnqueueNDCountKernelINTEL)
  (queue, kernel_named("add_constant"), 1, nullptr, &groups, &local, 0, nullptr, nullptr);
  clFinish(queue);
}

void compile_with_callback() {
  const char* text = "kernel void apart() {}";
  clCompileProgram(
      clCreateProgramWithSource(context, 1, &text, nullptr, nullptr), 0, nullptr, "", 0, nullptr,
      nullptr, [](cl_program, void*) {}, nullptr);
}

void command_buffer() {
  const std::size_t items = 64;
  auto* commands = CALL_BY_NAME(clCreateCommandBufferKHR)(1, &queue, nullptr, nullptr);
  CALL_BY_NAME(clCommandNDRangeKernelKHR)
  (commands, nullptr, nullptr, kernel_named("add"), 1, nullptr, &items, nullptr, 0, nullptr,
   nullptr, nullptr);
  CALL_BY_NAME(clFinalizeCommandBufferKHR)(commands);
  for (int i = 0; i < 3; ++i) {
    CALL_BY_NAME(clEnqueueCommandBufferKHR)(0, nullptr, commands, 0, nullptr, nullptr);
    clFinish(queue);
  }
  print_result();
}

void wait_in(const std::string& way, cl_event event) {
  static std::atomic<cl_int> status = CL_QUEUED;
  if (way == "finish") clFinish(queue);
  if (way == "event") clWaitForEvents(1, &event);
  if (way == "read") print_result();
  if (way == "callback")
    clSetEventCallback(
        event, CL_COMPLETE, [](cl_event, cl_int, void*) { status = CL_COMPLETE; }, nullptr);
  while (way == "callback" && status != CL_COMPLETE) std::this_thread::yield();
  for (cl_int polled = CL_QUEUED; way == "poll" && polled != CL_COMPLETE;) {
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof polled, &polled, nullptr);
  }
}

/// Waits for 100 launches, makes 3 that cannot run, and dies.
void die(const std::string& way_to_wait, const std::string& way_to_die) {
  wait_in(way_to_wait, launch("add", 100));
  cl_event never = clCreateUserEvent(context, nullptr);
  clEnqueueBarrierWithWaitList(queue, 1, &never, nullptr);
  if (way_to_die != "at once") launch("add2", 3);
  if (way_to_die == "_exit") _exit(3);
  std::signal(SIGSEGV, SIG_DFL);
  std::raise(way_to_die == "SIGSEGV" ? SIGSEGV : SIGKILL);
}

/// Waits for 100 launches only through another queue, and dies.
void die_after_dependency(const std::string& link) {
  cl_command_queue other = clCreateCommandQueue(context, device, 0, nullptr);
  cl_kernel kernel = kernel_named("add");
  const std::size_t items = 64;
  cl_event event = nullptr;
  for (int i = 1; i <= 100; ++i) {
    clEnqueueNDRangeKernel(other, kernel, 1, nullptr, &items, nullptr, 0, nullptr,
                           i == 100 && link == "launch" ? &event : nullptr);
  }
  if (link == "marker") clEnqueueMarkerWithWaitList(other, 0, nullptr, &event);
  if (link == "barrier") clEnqueueBarrierWithWaitList(other, 0, nullptr, &event);
  clFlush(other);
  clEnqueueBarrierWithWaitList(queue, 1, &event, nullptr);
  clFinish(queue);
  std::raise(SIGKILL);
}

/// Each launch has a new queue and kernel, which may well be where the last ones were.
void reuse_handles() {
  for (int i = 0; i < 100; ++i) {
    cl_command_queue own = clCreateCommandQueue(context, device, 0, nullptr);
    clReleaseEvent(launch(i % 2 == 0 ? "add" : "add2", 1, own));
    clFinish(own);
    clReleaseCommandQueue(own);
  }
}

/// Threads share a queue, make a kernel for each launch, and never wait.
void crowd() {
  std::vector<std::jthread> all(4);
  for (auto& thread : all) {
    thread = std::jthread([] {
      for (int i = 0; i < 25'000; ++i) clReleaseEvent(launch("add", 1));
    });
  }
}

void threads() {
  std::vector<std::jthread> all(8);
  for (auto& thread : all) {
    thread = std::jthread([] {
      cl_command_queue own =
          clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, nullptr);
      launch("add", 1000, own);
      clFinish(own);
      clReleaseCommandQueue(own);
    });
  }
}

/// Prints how many children hung in exit().
void fork_while_polling() {
  cl_event done = launch("add", 1);
  clFinish(queue);
  const std::jthread poller([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) wait_in("poll", done);
  });
  int hung = 0;
  for (int i = 0, status = 0; i < 40; ++i) {
    if (fork() == 0) alarm(2), std::exit(0);
    wait(&status);
    hung += WIFSIGNALED(status) ? 1 : 0;
  }
  std::printf("hung %d\n", hung);
}

/// Another thread prints all the time, whether or not there is a stdout.
void launch_while_printing() {
  const std::jthread printer([](const std::stop_token& stop) {
    while (!stop.stop_requested()) std::ignore = write(STDOUT_FILENO, "progress", 8);
  });
  for (int i = 0; i < 200; ++i) launch("add", 1000), clFinish(queue);
}

/// Does something to its process, and then makes more launches than one chunk holds.
void launch_after(const std::string& upset) {
  if (upset == "using-all-descriptors") {
    while (dup(STDERR_FILENO) >= 0) continue;
  }
  if (upset == "moving" || upset == "moving-and-closing") std::rename("r", "moved");
  if (upset == "moving-and-closing") close_range(3, ~0U, 0);
  if (upset == "replacing-descriptors") {
    const int own = open("own", O_RDWR | O_CREAT, 0600);
    if (own < 0) std::exit(1);
    for (int number = own + 1; number < 1024; ++number) dup2(own, number);
    close(own);
  }
  if (upset.starts_with("forking") && fork() != 0) std::exit(wait(nullptr) < 0 ? 1 : 0);
  const rlimit nothing{};
  if (upset == "forking-without-room") setrlimit(RLIMIT_FSIZE, &nothing);
  launch("add", 20'000);
  clFinish(queue);
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words[0] == "default-platform") {
    cl_uint count = 0;
    return clGetDeviceIDs(nullptr, CL_DEVICE_TYPE_GPU, 0, nullptr, &count) == CL_SUCCESS ? 0 : 3;
  }
  if (words[0] == "abort-at-exit") std::atexit(std::abort);
  clGetPlatformIDs(1, &platform, nullptr);
  if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) != CL_SUCCESS) return 2;
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueue(context, device, 0, nullptr);
  const bool own_source = words[0] == "build";
  if (own_source) source = words[1].c_str();
  program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  clBuildProgram(program, 0, nullptr, own_source ? words[2].c_str() : "", nullptr, nullptr);
  buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values.data(), nullptr);

  const auto run = [](const char* name, int times) {
    launch(name, times);
    clFinish(queue);
  };
  const std::map<std::string, std::function<void()>> jobs{
      {"plain", plain},
      {"abort-at-exit", plain},
      {"build", [&] { run("lean", 1); }},
      {"transfers", transfers},
      {"intel-extensions", intel_extensions},
      {"compile", compile_with_callback},
      {"command-buffer", command_buffer},
      {"threads", threads},
      {"thread-a-task",
       [&] {
         for (int i = 0; i < 100; ++i) std::thread(run, "add", 1).join();
       }},
      {"fork-while-polling", fork_while_polling},
      {"die", [&] { die(words[1], words[2]); }},
      {"fault", [&] { run("add", 2), run("fault", 1); }},
      {"late-fault",
       [&] {
         launch("fault", 100, queue, 65);
         clFinish(queue);
         run("fault", 1);
       }},
      {"wait-for-event",
       [] {
         cl_event last = launch("add", 100);
         copy_queue();
         wait_in("event", last);
       }},
      {"stuck",
       [&] {
         run("add", 20);
         cl_event never = clCreateUserEvent(context, nullptr);
         clEnqueueBarrierWithWaitList(queue, 1, &never, nullptr);
         launch("add", 2);
         copy_queue();
         std::raise(SIGKILL);
       }},
      {"dependency", [&] { die_after_dependency(words[1]); }},
      {"reuse-handles", reuse_handles},
      {"crowd", crowd},
      {"printing", launch_while_printing},
      {"after", [&] { launch_after(words[1]); }},
      {"many-threads",
       [&] {
         std::vector<std::jthread> all(64);
         for (auto& thread : all) thread = std::jthread(run, "add", 200);
       }},
      {"many-kernels",
       [&] {
         for (int i = 0; i < 10'000; ++i) launch(("k" + std::to_string(i)).c_str(), 2);
         clFinish(queue);
       }},
      {"long-names",
       [&] {
         for (int i = 0; i < 100'000; ++i)
           clReleaseEvent(launch((std::string(1000, 'k') + std::to_string(i % 300)).c_str(), 1));
       }},
      {"many-reads",
       [&] {
         for (std::size_t i = 0; i < 20'000; ++i)
           clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, i % 2 == 0 ? 4U : 64U, values.data(), 0,
                               nullptr, nullptr);
       }},
      {"fork",
       [&] {
         launch("add", 10);
         if (fork() == 0) std::exit(0);
         wait(nullptr);
         run("add", 10);
       }},
      {"exit-handler",
       [&] {
         std::atexit([] { launch("add2", 4), clFinish(queue); });
         run("add2", 1);
       }},
      // Runs a shell command between batches of 1, 2, 4... launches.
      {"shell",
       [&] {
         for (std::size_t i = 1; i <= words.size(); ++i) {
           run("add", 1 << (i - 1));
           if (i < words.size() && std::system(words[i].c_str()) != 0) std::exit(1);
         }
       }},
  };
  jobs.find(words[0])->second();
}
