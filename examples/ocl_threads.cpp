// Times each hardware thread of a kernel whose work is uneven. The summary shows the imbalance and
// the tail that the kernel's total time hides.

#include <cstdio>
#include <iterator>
#include <string>

#include <oclze/ocl.hpp>

#include "common.hpp"

namespace ocl = oclze::ocl;

namespace {

constexpr char uneven[] = {
#include "uneven.cl.inc"
};

constexpr std::size_t groups = 64;
constexpr std::size_t group_size = 64;

}  // namespace

int main() {
  const auto found = must(ocl::find_devices(oclze::DeviceType::any, oclze::VendorFilter::any));
  if (found.devices.empty())
    must<void>(oclze::Error{oclze::ErrorKind::unsupported, "no OpenCL device"});
  cl_device_id device = found.devices.front();
  const oclze::DeviceInfo info = must(ocl::device_info(device));
  const oclze::ThreadMarks marks = must(oclze::thread_marks_for(info));

  const ocl::Context context = must(ocl::create_context(device));
  const ocl::Queue queue = must(ocl::create_queue(context, device));
  const std::string source =
      std::string(oclze::thread_marks_source()).append(uneven, std::size(uneven));
  const ocl::Program program = must(ocl::build_from_source(context, device, source, marks.options));
  const ocl::Kernel kernel = must(ocl::create_kernel(program, "sum_rows"));

  const oclze::LaunchShape shape{groups * group_size, group_size};
  const ocl::Memory sums(clCreateBuffer(context, CL_MEM_WRITE_ONLY,
                                        groups * group_size * sizeof(float), nullptr, nullptr));
  const ocl::ThreadBuffer threads =
      must(ocl::create_thread_buffer(context, oclze::thread_capacity(marks, shape)));
  must(ocl::launch(queue, kernel, shape, sums, cl_uint{2000}, threads));

  if (info.simulated) {
    std::printf("No times, since nothing executes on a simulated GPU\n");
    return clFinish(queue);
  }
  const oclze::ThreadTimes times = must(ocl::read_threads(queue, threads, marks));
  std::printf("%s\n%s", info.name.c_str(),
              to_string(must(summarize_threads(times)), marks).c_str());
}
