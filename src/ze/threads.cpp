#include <oclze/ze/device.hpp>
#include <oclze/ze/threads.hpp>

#include "ze/native_list.hpp"
#include "ze/owned.hpp"

namespace oclze::ze {
namespace {

Result<void> copy_now(const Dispatch& ze, ze_context_handle_t context, ze_device_handle_t device,
                      void* to, const void* from, std::size_t bytes) {
  const std::uint32_t ordinal = OCLZE_TRY(compute_ordinal(device));
  const auto list = OCLZE_TRY(
      create_immediate_list(ze, context, device, ordinal, ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS));
  return OCLZE_ZE_CALL(ze, zeCommandListAppendMemoryCopy, list.get(), to, from, bytes, nullptr, 0,
                       nullptr);
}

}  // namespace

Result<ThreadBuffer> create_thread_buffer(ze_context_handle_t context, ze_device_handle_t device,
                                          std::size_t capacity) {
  return with_loader([&](const Dispatch& ze) -> Result<ThreadBuffer> {
    const Bytes empty = OCLZE_TRY(empty_thread_buffer(capacity));
    ThreadBuffer buffer;
    buffer.context_ = context;
    buffer.device_ = device;
    buffer.memory_ = OCLZE_TRY(create_buffer(context, device, empty.size()));
    OCLZE_TRY(copy_now(ze, context, device, buffer.get(), empty.data(), empty.size()));
    return buffer;
  });
}

Result<ThreadTimes> read_threads(const ThreadBuffer& buffer, const ThreadMarks& marks) {
  return with_loader([&](const Dispatch& ze) -> Result<ThreadTimes> {
    OCLZE_TRY(require(buffer.get(), "thread buffer"));
    Bytes bytes(buffer.memory_.size());
    OCLZE_TRY(
        copy_now(ze, buffer.context_, buffer.device_, bytes.data(), buffer.get(), bytes.size()));
    return decode_threads(marks, bytes);
  });
}

}  // namespace oclze::ze
