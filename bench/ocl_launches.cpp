// Launches kernels on the first OpenCL device. Each thread has its own queue and kernels.
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS

#include <array>
#include <memory>
#include <random>
#include <vector>

#include <oclze/oclze.hpp>

#include "common.hpp"
#include "workload.hpp"

namespace bench {
namespace {

namespace ocl = oclze::ocl;

const char* source = R"(
kernel void nothing() {}

void spin(global float* values, int rounds) {
  float value = values[get_global_id(0)];
  for (int i = 0; i < rounds; ++i) value = fma(value, 0.999f, 0.5f);
  values[get_global_id(0)] = value;
}
kernel void brief(global float* values, int rounds) { spin(values, rounds); }
kernel void uneven(global float* values, int rounds) { spin(values, rounds); }
kernel void two_sizes(global float* values, int rounds) { spin(values, rounds); }
kernel void rare(global float* values, int rounds) { spin(values, rounds); }
)";

constexpr std::size_t most_items = 1 << 20;

struct Launch {
  cl_kernel kernel;
  oclze::LaunchShape shape;
};

/// Uses the loader's exported functions, since some tools see no others.
class Launcher {
 public:
  Launcher(const Workload& workload, oclze::Profiler& profiler, cl_context context,
           cl_device_id device, cl_program program)
      : workload_(workload), profiler_(profiler) {
    const bool timed = workload.mode == Mode::floor || workload.mode == Mode::library;
    cl_int status = CL_SUCCESS;
    queue_ = clCreateCommandQueue(context, device, timed ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    check(status);
    if (!workload.mixed) {
      nothing_.kernel = clCreateKernel(program, "nothing", &status);
      check(status);
      return;
    }
    std::vector<float> values(most_items, 1);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, most_items * sizeof(float),
                                   values.data(), &status);
    check(status);
    const std::array names{"brief", "uneven", "two_sizes", "rare"};
    for (std::size_t i = 0; i < names.size(); ++i) {
      mixed_[i] = clCreateKernel(program, names[i], nullptr);
      check(clSetKernelArg(mixed_[i], 0, sizeof(void*), &buffer));
    }
  }

  void run(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) launch(workload_.mixed ? next_of_mix() : nothing_);
    check(clFinish(queue_));
    for (cl_event event : events_) read_times(event);
    events_.clear();
    if (workload_.mode == Mode::library) must(profiler_.sync());
  }

 private:
  /// A pattern of 64 launches, which would mislead a tool that timed every 64th. One kernel's work
  /// is random, one has two sizes, and one is rare and long.
  Launch next_of_mix() {
    const auto with_rounds = [](cl_kernel kernel, std::size_t items, cl_int rounds) {
      check(clSetKernelArg(kernel, 1, sizeof rounds, &rounds));
      return Launch{kernel, {items}};
    };
    const auto [brief, uneven, two_sizes, rare] = mixed_;
    const std::size_t step = steps_++ % 64;
    if (step == 0) return with_rounds(rare, 4096, 50'000);
    if (step % 4 == 1) return with_rounds(two_sizes, step % 16 == 1 ? most_items : 4096, 500);
    if (step % 4 == 2) return with_rounds(uneven, 4096, uneven_rounds_(random_));
    return with_rounds(brief, 4096, 10);
  }

  void launch(const Launch& next) {
    if (workload_.mode == Mode::library || workload_.mode == Mode::library_off) {
      return must(ocl::enqueue(profiler_, queue_, next.kernel, next.shape));
    }
    const bool timed = workload_.mode == Mode::floor && untimed_left_-- == 0;
    if (timed) untimed_left_ = workload_.sample - 1;
    cl_event* event = timed ? &events_.emplace_back() : nullptr;
    check(clEnqueueNDRangeKernel(queue_, next.kernel, 1, nullptr, next.shape.global.data(), nullptr,
                                 0, nullptr, event));
  }

  static void read_times(cl_event event) {
    for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_END;
         ++name) {
      cl_ulong time = 0;
      check(clGetEventProfilingInfo(event, name, sizeof time, &time, nullptr));
    }
    check(clReleaseEvent(event));
  }

  const Workload& workload_;
  oclze::Profiler& profiler_;
  cl_command_queue queue_;
  Launch nothing_{nullptr, {1}};
  std::array<cl_kernel, 4> mixed_{};
  std::size_t steps_ = 0;
  std::uint32_t untimed_left_ = 0;
  std::minstd_rand random_;
  std::uniform_int_distribution<cl_int> uneven_rounds_{1000, 9000};
  alignas(64) std::vector<cl_event> events_;  // Or two threads would share a cache line.
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  const Workload workload = parse_workload(argc, argv);
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  check(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr));

  oclze::Profiler profiler(workload.profiler_options());
  measure(workload, [&]() -> Batch {
    return [launcher = std::make_shared<Launcher>(workload, profiler, context, device, program)](
               std::size_t count) { launcher->run(count); };
  });
}
