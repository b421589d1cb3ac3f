#include <oclze/ocl.hpp>

#include "base/text.hpp"
#include "ocl/loader.hpp"
#include "ocl/owned.hpp"
#include "ocl/status.hpp"
#include "self_check/worker.hpp"

namespace oclze::self_check {
namespace {

constexpr unsigned char source[] = {
#include "known_work.cl.inc"
};

class OclWorker : public Worker {
 public:
  Result<void> open(cl_device_id device, ByteView binary) {
    context_ = OCLZE_TRY(ocl::create_context(device));
    queue_ = OCLZE_TRY(ocl::create_stream(context_, device));
    program_ = OCLZE_TRY(binary.empty() ? ocl::build_from_source(context_, device, as_text(source))
                                        : ocl::build_from_binary(context_, device, binary));
    scale_ = OCLZE_TRY(ocl::create_kernel(program_, "scale"));
    spin_ = OCLZE_TRY(ocl::create_kernel(program_, "spin"));
    values_ = OCLZE_TRY(ocl::create_buffer(context_, device, value_count * sizeof(std::uint32_t)));
    return {};
  }

  Result<void> write(std::span<const std::uint32_t> values) override {
    return ocl::write(queue_, values_, values.data(), values.size_bytes());
  }

  Result<void> read(std::span<std::uint32_t> values) override {
    return ocl::read(queue_, values.data(), values_, values.size_bytes());
  }

  Result<void> scale(std::uint32_t factor) override {
    return ocl::launch(queue_, scale_, {value_count}, values_, factor);
  }

  Result<std::uint64_t> spin(std::uint32_t steps) override {
    OCLZE_TRY(ocl::set_arguments(spin_, values_, steps));
    return ocl::with_loader([&](const ocl::Dispatch& cl) -> Result<std::uint64_t> {
      const std::size_t one = 1;
      cl_event event = nullptr;
      OCLZE_TRY(OCLZE_CL_CALL(cl, clEnqueueNDRangeKernel, queue_, spin_, 1, nullptr, &one, &one, 0,
                              nullptr, &event));
      const auto owned = ocl::own(cl, event);
      OCLZE_TRY(OCLZE_CL_CALL(cl, clWaitForEvents, 1, &event));
      cl_ulong start = 0;
      cl_ulong end = 0;
      OCLZE_TRY(OCLZE_CL_CALL(cl, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START,
                              sizeof start, &start, nullptr));
      OCLZE_TRY(OCLZE_CL_CALL(cl, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END,
                              sizeof end, &end, nullptr));
      return end - start;
    });
  }

 private:
  ocl::Context context_;
  ocl::Stream queue_;
  ocl::Program program_;
  ocl::Kernel scale_;
  ocl::Kernel spin_;
  ocl::Memory values_;
};

}  // namespace

ByteView known_source() { return source; }

Result<std::unique_ptr<Worker>> open_ocl_worker(std::size_t position, ByteView binary) {
  cl_device_id device = OCLZE_TRY(device_at(ocl::find_devices, position));
  auto worker = std::make_unique<OclWorker>();
  OCLZE_TRY(worker->open(device, binary));
  return worker;
}

}  // namespace oclze::self_check
