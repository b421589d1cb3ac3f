#include <algorithm>

#include <oclze/ze.hpp>

#include "self_check/worker.hpp"
#include "ze/owned.hpp"

namespace oclze::self_check {
namespace {

constexpr unsigned char spirv[] = {
#include "known_work.spv.inc"
};

class ZeWorker : public Worker {
 public:
  Result<void> open(ze_device_handle_t device, ByteView binary) {
    device_ = device;
    context_ = OCLZE_TRY(ze::create_context(device));
    program_ = OCLZE_TRY(binary.empty() ? ze::build_from_spirv(context_, device, spirv)
                                        : ze::build_from_binary(context_, device, binary));
    scale_ = OCLZE_TRY(ze::create_kernel(program_, "scale"));
    spin_ = OCLZE_TRY(ze::create_kernel(program_, "spin"));
    values_ = OCLZE_TRY(ze::create_buffer(context_, device, value_count * sizeof(std::uint32_t)));
    list_ = OCLZE_TRY(ze::create_stream(context_, device));
    return {};
  }

  Result<void> write(std::span<const std::uint32_t> values) override {
    return ze::write(list_, values_, values.data(), values.size_bytes());
  }

  Result<void> read(std::span<std::uint32_t> values) override {
    return ze::read(list_, values.data(), values_, values.size_bytes());
  }

  Result<void> scale(std::uint32_t factor) override {
    return ze::launch(list_, scale_, {value_count}, values_, factor);
  }

  Result<std::uint64_t> spin(std::uint32_t steps) override {
    OCLZE_TRY(ze::set_arguments(spin_, values_, steps));
    return ze::with_loader([&](const ze::Dispatch& ze) -> Result<std::uint64_t> {
      if (!event_) OCLZE_TRY(make_event(ze));
      OCLZE_TRY(OCLZE_ZE_CALL(ze, zeEventHostReset, event_.get()));
      OCLZE_TRY(ze::enqueue(list_, spin_, {1, 1}, {.signal = event_.get()}));
      OCLZE_TRY(OCLZE_ZE_CALL(ze, zeEventHostSynchronize, event_.get(), UINT64_MAX));
      ze_kernel_timestamp_result_t ticks{};
      OCLZE_TRY(OCLZE_ZE_CALL(ze, zeEventQueryKernelTimestamp, event_.get(), &ticks));
      // With this type of structure, the resolution is in whole nanoseconds.
      ze_device_properties_t device{ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES};
      OCLZE_TRY(OCLZE_ZE_CALL(ze, zeDeviceGetProperties, device_, &device));
      const std::uint64_t mask =
          UINT64_MAX >> (64 - std::clamp(device.kernelTimestampValidBits, 1U, 64U));
      return ((ticks.global.kernelEnd - ticks.global.kernelStart) & mask) * device.timerResolution;
    });
  }

 private:
  Result<void> make_event(const ze::Dispatch& ze) {
    const ze_event_pool_desc_t one{
        .stype = ZE_STRUCTURE_TYPE_EVENT_POOL_DESC,
        .flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE | ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP,
        .count = 1};
    const ze_event_desc_t first{.stype = ZE_STRUCTURE_TYPE_EVENT_DESC,
                                .signal = ZE_EVENT_SCOPE_FLAG_HOST};
    pool_ = OCLZE_TRY(OCLZE_ZE_CREATE(ze_event_pool_handle_t, ze, zeEventPoolCreate, context_.get(),
                                      &one, 1U, &device_));
    event_ = OCLZE_TRY(OCLZE_ZE_CREATE(ze_event_handle_t, ze, zeEventCreate, pool_.get(), &first));
    return {};
  }

  ze_device_handle_t device_ = nullptr;
  ze::Context context_;
  ze::Program program_;
  ze::Kernel scale_;
  ze::Kernel spin_;
  ze::Memory values_;
  ze::Owned<ze_event_pool_handle_t> pool_;
  ze::Owned<ze_event_handle_t> event_;
  ze::Stream list_;
};

}  // namespace

ByteView known_spirv() { return spirv; }

Result<std::unique_ptr<Worker>> open_ze_worker(std::size_t position, ByteView binary) {
  ze_device_handle_t device = OCLZE_TRY(device_at(ze::find_devices, position));
  auto worker = std::make_unique<ZeWorker>();
  OCLZE_TRY(worker->open(device, binary));
  return worker;
}

}  // namespace oclze::self_check
