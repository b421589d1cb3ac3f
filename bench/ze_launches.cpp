// Launches a kernel on the first Level Zero device. Each thread has its own immediate list.
#include <algorithm>
#include <memory>
#include <vector>

#include <oclze/oclze.hpp>

#include "common.hpp"
#include "support/spirv_kernels.hpp"
#include "workload.hpp"

namespace bench {
namespace {

namespace ze = oclze::ze;

class Launcher {
 public:
  Launcher(const Workload& workload, oclze::Profiler& profiler, ze_context_handle_t context,
           ze_device_handle_t device, const ze::Program& program)
      : mode_(workload.mode),
        profiler_(profiler),
        kernel_(must(ze::create_kernel(program, "scale"))),
        reference_(workload.native_kernel ? ze::KernelRef(kernel_.get()) : kernel_),
        list_(must(ze::create_command_list(context, device))),
        events_(mode_ == Mode::floor ? std::max<std::size_t>(workload.batch, 1000) : 0) {
    must(ze::set_arguments(kernel_, static_cast<void*>(this), 2));
    const ze_event_pool_desc_t pool{
        ZE_STRUCTURE_TYPE_EVENT_POOL_DESC, nullptr,
        ZE_EVENT_POOL_FLAG_HOST_VISIBLE | ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP,
        static_cast<std::uint32_t>(events_.size() + 1)};
    check(zeEventPoolCreate(context, &pool, 0, nullptr, pool_.out()));
    ze_event_desc_t description{ZE_STRUCTURE_TYPE_EVENT_DESC};
    check(zeEventCreate(pool_, &description, done_.out()));
    for (auto& event : events_) {
      ++description.index;
      check(zeEventCreate(pool_, &description, event.out()));
    }
  }

  void run(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) launch(i);
    check(zeCommandListAppendBarrier(list_, done_, 0, nullptr));
    check(zeEventHostSynchronize(done_, UINT64_MAX));
    check(zeEventHostReset(done_));
    if (mode_ == Mode::library) must(profiler_.sync());
    for (std::size_t i = 0; mode_ == Mode::floor && i < count; ++i) {
      ze_kernel_timestamp_result_t ticks{};
      check(zeEventQueryKernelTimestamp(events_[i], &ticks));
      check(zeEventHostReset(events_[i]));
    }
  }

 private:
  void launch(std::size_t index) {
    if (mode_ == Mode::library || mode_ == Mode::library_off) {
      return must(ze::enqueue(profiler_, list_, reference_, {64, 16}));
    }
    const ze_group_count_t groups{4, 1, 1};
    check(zeKernelSetGroupSize(kernel_, 16, 1, 1));
    check(zeCommandListAppendLaunchKernel(list_, kernel_, &groups,
                                          mode_ == Mode::floor ? events_[index].get() : nullptr, 0,
                                          nullptr));
  }

  Mode mode_;
  oclze::Profiler& profiler_;
  ze::Kernel kernel_;
  ze::KernelRef reference_;
  ze::CommandList list_;
  ze::EventPool pool_;
  ze::Event done_;
  std::vector<ze::Event> events_;
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using namespace bench;
  const Workload workload = parse_workload(argc, argv);
  const auto found = must(ze::find_devices());
  check(found.devices.empty() ? ZE_RESULT_ERROR_UNINITIALIZED : ZE_RESULT_SUCCESS);
  ze_device_handle_t device = found.devices.front();
  const ze::Context context = must(ze::create_context(device));
  const ze::Program program =
      must(ze::build_from_spirv(context, device, oclze::test::spirv_kernels()));

  oclze::Profiler profiler(workload.profiler_options());
  measure(workload, [&]() -> Batch {
    return [launcher = std::make_shared<Launcher>(workload, profiler, context, device, program)](
               std::size_t count) { launcher->run(count); };
  });
}
