// clblast_job [SLOWDOWN]: a mix of CLBlast's routines on the first OpenCL device, with one kind of
// slowdown planted in it. It prints each part's device time by its own events, as JSON.
// With "plain" it is an ordinary program: it asks for no events, and runs for some seconds.
// With "start" it ends after one small matrix product.

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_TARGET_OPENCL_VERSION 300
#include <clblast.h>

#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include <oclze/ocl.hpp>

#include "common.hpp"
#include "workload.hpp"

namespace {

namespace ocl = oclze::ocl;
using bench::time_of;
using clblast::Layout;
using clblast::Transpose;

constexpr std::size_t floats = std::size_t{16} << 20;

class Job {
 public:
  explicit Job(std::string slowdown) : slowdown_(std::move(slowdown)) {
    const std::size_t bytes = either("start", floats, 4096) * sizeof(float);
    for (cl_mem* buffer : {&a_, &b_, &c_}) {
      *buffer = clCreateBuffer(context_, CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
      const float zero = 0;
      bench::check(
          clEnqueueFillBuffer(queue_, *buffer, &zero, sizeof zero, 0, bytes, 0, nullptr, nullptr));
    }
    bench::check(static_cast<int>(
        clblast::OverrideParameters(device_, "Xaxpy", clblast::Precision::kSingle,
                                    {{"WGS", either("local", 256, 64)}, {"WPT", 1}, {"VW", 1}})));
  }

  void step(std::size_t number) {
    const std::size_t depth = slowdown_ == "some" && number % 8 == 3 ? 1792
                              : slowdown_ == "renamed"               ? 2304
                                                                     : either("all", 512, 656);
    multiply<float>("sgemm", 256, depth, slowdown_ == "renamed" ? Transpose::kYes : Transpose::kNo);
    // The double-precision kernel has the name of the single-precision one.
    if (number % 10 == 0) multiply<double>("dgemm", 128, either("rare", 512, 656), Transpose::kNo);
    for (const std::size_t columns :
         {std::size_t{128}, std::size_t{128}, std::size_t{128}, either("mix", 4096, 5632)}) {
      run("gemv", [&](cl_event* event) {
        return clblast::Gemv(Layout::kColMajor, Transpose::kNo, 1024, columns, 1.0F, a_, 0, 1024,
                             b_, 0, 1, 0.0F, c_, 0, 1, &queue_, event);
      });
    }
    run("axpy", [&](cl_event* event) {
      return clblast::Axpy(floats, 1.0F, a_, 0, 1, c_, 0, 1, &queue_, event);
    });
    for (int i = 0; i < 3; ++i)
      run("scal",
          [&](cl_event* event) { return clblast::Scal(1000, 1.0F, c_, 0, 1, &queue_, event); });
    run("amax", [&](cl_event* event) {
      return clblast::Amax<float>(100'000, c_, 0, a_, 0, 1, &queue_, event);
    });
    float first = 0;
    bench::check(
        clEnqueueReadBuffer(queue_, c_, CL_TRUE, 0, sizeof first, &first, 0, nullptr, nullptr));
  }

  std::size_t either(const char* slowdown, std::size_t usual, std::size_t planted) const {
    return slowdown_ == slowdown ? planted : usual;
  }

  void start() {
    multiply<float>("sgemm", 64, 64, Transpose::kNo);
    bench::check(clFinish(queue_));
  }

  bool is_plain() const { return slowdown_ == "plain"; }

  void print() const {
    const char* separator = "{";
    for (const auto& [part, events] : events_) {
      cl_ulong total_ns = 0;
      for (cl_event event : events)
        total_ns +=
            time_of(event, CL_PROFILING_COMMAND_END) - time_of(event, CL_PROFILING_COMMAND_START);
      std::printf("%s\"%s\": %lu", std::exchange(separator, ", "), part.c_str(), total_ns);
    }
    std::puts("}");
  }

 private:
  template <class Routine>
  void run(const char* part, Routine&& routine) {
    bench::check(static_cast<int>(routine(is_plain() ? nullptr : &events_[part].emplace_back())));
  }

  template <class Real>
  void multiply(const char* part, std::size_t order, std::size_t depth, Transpose of_a) {
    run(part, [&](cl_event* event) {
      return clblast::Gemm<Real>(Layout::kColMajor, of_a, Transpose::kNo, order, order, depth, 1,
                                 a_, 0, of_a == Transpose::kNo ? order : depth, b_, 0, depth, 0, c_,
                                 0, order, &queue_, event);
    });
  }

  std::string slowdown_;
  cl_device_id device_ =
      must(ocl::find_devices(oclze::DeviceType::any, oclze::VendorFilter::any)).devices.at(0);
  ocl::Context context_ = must(ocl::create_context(device_));
  cl_command_queue queue_ =
      clCreateCommandQueue(context_, device_, is_plain() ? 0 : CL_QUEUE_PROFILING_ENABLE, nullptr);
  cl_mem a_ = nullptr;
  cl_mem b_ = nullptr;
  cl_mem c_ = nullptr;
  std::map<std::string, std::vector<cl_event>> events_;
};

}  // namespace

int main(int argc, char** argv) {
  Job job(argc > 1 ? argv[1] : "");
  if (argc > 1 && std::string_view(argv[1]) == "start") return job.start(), 0;
  const std::size_t steps = job.is_plain() ? 4000 : job.either("more", 60, 75);
  for (std::size_t number = 0; number < steps; ++number) job.step(number);
  if (!job.is_plain()) job.print();
}
