// ocl_growth SCENARIO SIZE LAUNCHES [library]: launches empty kernels on the first OpenCL device,
// in a program that has SIZE of something. It prints its CPU time and peak memory, as JSON.
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS

#include <sys/wait.h>
#include <unistd.h>

#include <barrier>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <map>
#include <thread>
#include <vector>

#include <oclze/ocl.hpp>

#include "common.hpp"
#include "workload.hpp"

namespace {

namespace ocl = oclze::ocl;
using bench::check;

class Scenarios {
 public:
  Scenarios(std::size_t size, std::size_t launches, bool uses_library)
      : size_(size), launches_(launches), profiler_({.enabled = uses_library}) {}

  /// Each queue has had a launch. The program then waits for each launch on the last.
  void idle_queues() {
    std::vector<ocl::Queue> queues(size_);
    for (ocl::Queue& queue : queues) launch_and_wait(queue = new_queue());
    for (std::size_t i = 0; i < launches_; ++i) launch_and_wait(queues.back());
  }

  /// Each queue has its share of the launches, and is released without a wait.
  void released_queues() {
    for (std::size_t i = 0; i < size_; ++i) {
      const ocl::Queue queue = new_queue();
      for (std::size_t own = 0; own < launches_ / size_; ++own) {
        launch(queue, kernel_);
        check(clFlush(queue));
      }
    }
    launch_and_wait(new_queue());
  }

  /// The program goes round kernels whose names have a thousand characters.
  void names() {
    std::vector<ocl::Kernel> kernels(size_);
    for (std::size_t i = 0; i < size_; ++i)
      kernels[i] = must(ocl::create_kernel(program_, std::string(1000, 'k') + std::to_string(i)));
    run([&](cl_command_queue queue, std::size_t i) { launch(queue, kernels[i % size_]); },
        launches_);
  }

  void shapes() {
    const auto side = static_cast<std::size_t>(std::ceil(std::cbrt(size_)));
    run(
        [&](cl_command_queue queue, std::size_t i) {
          const std::size_t shape = i % size_;
          launch(queue, kernel_,
                 {shape % side + 1, shape / side % side + 1, shape / side / side + 1});
        },
        launches_);
  }

  /// All threads live at once.
  void threads() {
    std::barrier all_done(static_cast<std::ptrdiff_t>(size_));
    std::vector<std::jthread> threads(size_);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        run_share();
        all_done.arrive_and_wait();
      });
    }
  }

  void processes() {
    for (std::size_t i = 0; i < size_; ++i) {
      if (fork() == 0) {
        run_share();
        std::exit(0);
      }
      int status = -1;
      wait(&status);
      check(status);
    }
  }

 private:
  ocl::Queue new_queue() const {
    return must(
        ocl::create_queue(context_, device_, profiler_.enabled() ? CL_QUEUE_PROFILING_ENABLE : 0));
  }

  void launch(cl_command_queue queue, cl_kernel kernel, const oclze::Range& size = 1) {
    must(ocl::enqueue(profiler_, queue, kernel, {size}));
  }

  void launch_and_wait(cl_command_queue queue) {
    ocl::Event event;
    must(ocl::enqueue(profiler_, queue, kernel_, {1}, {.signal = event.out()}));
    check(clWaitForEvents(1, &event.get()));
    must(profiler_.sync());
  }

  template <class LaunchOne>
  void run(LaunchOne&& launch_one, std::size_t count) {
    const ocl::Queue queue = new_queue();
    for (std::size_t i = 0; i < count; ++i) {
      launch_one(queue, i);
      if (i % 1000 == 999) check(clFinish(queue));
    }
    check(clFinish(queue));
  }

  void run_share() {
    run([&](cl_command_queue queue, std::size_t /*i*/) { launch(queue, kernel_); },
        launches_ / size_);
  }

  std::size_t size_;
  std::size_t launches_;
  cl_device_id device_ =
      must(ocl::find_devices(oclze::DeviceType::any, oclze::VendorFilter::any)).devices.at(0);
  ocl::Context context_ = must(ocl::create_context(device_));
  ocl::Program program_ = must(ocl::build_from_source(context_, device_, "kernel void k() {}"));
  ocl::Kernel kernel_ = must(ocl::create_kernel(program_, "k"));
  oclze::Profiler profiler_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (Scenarios::*)()> by_name{
      {"idle-queues", &Scenarios::idle_queues},
      {"released-queues", &Scenarios::released_queues},
      {"names", &Scenarios::names},
      {"shapes", &Scenarios::shapes},
      {"threads", &Scenarios::threads},
      {"processes", &Scenarios::processes}};
  if (argc < 4 || !by_name.contains(argv[1])) {
    std::fputs("usage: ocl_growth SCENARIO SIZE LAUNCHES [library]\n", stderr);
    return 2;
  }
  Scenarios scenarios(std::stoul(argv[2]), std::stoul(argv[3]), argc > 4);
  const std::clock_t start = std::clock();
  (scenarios.*by_name.at(argv[1]))();
  std::printf("{\"cpu_s\": %.6f, \"peak_kib\": %zu}\n",
              static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, bench::peak_memory_kib());
}
