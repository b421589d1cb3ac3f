// Launches kernels on the first OpenCL device. Each thread has its own queue and kernels.
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS

#include <array>
#include <fstream>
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
kernel void long_enough(global float* values, int rounds) { spin(values, rounds); }
)";

constexpr std::array mixed_names{"brief", "uneven", "two_sizes", "rare", "long_enough"};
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
      : workload_(workload), profiler_(profiler), program_(program) {
    const bool timed = workload.mode == Mode::floor || workload.mode == Mode::library;
    cl_int status = CL_SUCCESS;
    queue_ = clCreateCommandQueue(context, device, timed ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
    check(status);
    if (!workload.mixed) {
      make_empty_kernel();
      return;
    }
    std::vector<float> values(most_items, 1);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, most_items * sizeof(float),
                                   values.data(), &status);
    check(status);
    for (std::size_t i = 0; i < mixed_names.size(); ++i) {
      mixed_[i] = clCreateKernel(program, mixed_names[i], nullptr);
      check(clSetKernelArg(mixed_[i], 0, sizeof(void*), &buffer));
    }
  }

  void run(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      if (workload_.kernel_per_launch) make_empty_kernel();
      launch(workload_.mixed ? next_of_mix() : nothing_);
    }
    check(clFinish(queue_));
    if (workload_.mixed && !events_.empty()) write_own_totals();
    for (cl_event event : events_) read_times(event);
    events_.clear();
    if (workload_.mode == Mode::library) must(profiler_.sync());
  }

 private:
  void make_empty_kernel() {
    empty_kernel_.reset();
    const bool uses_library =
        workload_.mode == Mode::library || workload_.mode == Mode::library_off;
    empty_kernel_ = uses_library && !workload_.native_kernel
                        ? must(ocl::create_kernel(program_, "nothing"))
                        : ocl::Kernel(clCreateKernel(program_, "nothing", nullptr));
    nothing_.kernel = empty_kernel_;
  }

  /// Keeps each kernel's total by the program's own events in the file own.json.
  void write_own_totals() {
    for (std::size_t i = 0; i < events_.size(); ++i) {
      own_totals_[kernel_of_step(steps_ - events_.size() + i)] +=
          time_of(events_[i], CL_PROFILING_COMMAND_END) -
          time_of(events_[i], CL_PROFILING_COMMAND_START);
    }
    std::ofstream file("own.json");
    for (std::size_t i = 0; i < mixed_names.size(); ++i)
      file << (i == 0 ? "{\"" : ", \"") << mixed_names[i] << "\": " << own_totals_[i];
    file << "}\n";
  }

  /// A pattern of 64 launches, which would mislead a tool that timed every 64th. One kernel's work
  /// is random, one has two sizes, one is rare, and one is so long that it hides an event.
  static std::size_t kernel_of_step(std::size_t step) {
    if (step % 64 == 0) return step % 1024 == 0 ? 4 : 3;
    return step % 4 == 3 ? 0 : step % 4;
  }

  Launch next_of_mix() {
    const std::size_t step = steps_++;
    const std::size_t which = kernel_of_step(step);
    const std::array<cl_int, mixed_names.size()> rounds{10, uneven_rounds_(random_), 500, 50'000,
                                                        600'000};
    check(clSetKernelArg(mixed_[which], 1, sizeof(cl_int), &rounds[which]));
    return {mixed_[which], {step % 16 == 2 ? most_items : 4096}};
  }

  void launch(const Launch& next) {
    if (workload_.mode == Mode::library || workload_.mode == Mode::library_off) {
      return must(ocl::enqueue(profiler_, queue_, next.kernel, next.shape));
    }
    cl_event* event = workload_.mode == Mode::floor ? &events_.emplace_back() : nullptr;
    check(clEnqueueNDRangeKernel(queue_, next.kernel, 1, nullptr, next.shape.global.data(), nullptr,
                                 0, nullptr, event));
  }

  static void read_times(cl_event event) {
    for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_END;
         ++name)
      time_of(event, name);
    check(clReleaseEvent(event));
  }

  const Workload& workload_;
  oclze::Profiler& profiler_;
  cl_program program_;
  cl_command_queue queue_;
  Launch nothing_{nullptr, {1}};
  ocl::Kernel empty_kernel_;
  std::array<cl_kernel, mixed_names.size()> mixed_{};
  std::array<cl_ulong, mixed_names.size()> own_totals_{};
  std::size_t steps_ = 0;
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
