#include <oclze/ze/device.hpp>
#include <oclze/ze/threads.hpp>

#include "ze/native_list.hpp"
#include "ze/owned.hpp"

namespace oclze::ze {
namespace {

Result<void> copy(const Dispatch& ze, ze_context_handle_t context, ze_device_handle_t device,
                  void* to, const void* from, std::size_t bytes) {
  const std::uint32_t ordinal = OCLZE_TRY(compute_ordinal(device));
  const auto list = OCLZE_TRY(
      create_immediate_list(ze, context, device, ordinal, ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS));
  return OCLZE_ZE_CALL(ze, zeCommandListAppendMemoryCopy, list.get(), to, from, bytes, nullptr, 0,
                       nullptr);
}

}  // namespace

ThreadBuffer::ThreadBuffer(ThreadBuffer&& other) noexcept { *this = std::move(other); }

ThreadBuffer& ThreadBuffer::operator=(ThreadBuffer&& other) noexcept {
  std::swap(context_, other.context_);
  std::swap(device_, other.device_);
  std::swap(memory_, other.memory_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

ThreadBuffer::~ThreadBuffer() {
  if (memory_ != nullptr) loader().dispatch.zeMemFree(context_, memory_);
}

Result<ThreadBuffer> create_thread_buffer(ze_context_handle_t context, ze_device_handle_t device,
                                          std::size_t capacity) {
  return with_loader([&](const Dispatch& ze) -> Result<ThreadBuffer> {
    OCLZE_TRY(require(context, "context"));
    OCLZE_TRY(require(device, "device"));
    const Bytes empty = OCLZE_TRY(empty_thread_buffer(capacity));
    ThreadBuffer buffer;
    buffer.context_ = context;
    buffer.device_ = device;
    buffer.bytes_ = empty.size();
    constexpr std::size_t alignment = 64;
    const ze_device_mem_alloc_desc_t description{ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC};
    OCLZE_TRY(OCLZE_ZE_CALL(ze, zeMemAllocDevice, context, &description, empty.size(), alignment,
                            device, &buffer.memory_));
    OCLZE_TRY(copy(ze, context, device, buffer.memory_, empty.data(), empty.size()));
    return buffer;
  });
}

Result<ThreadTimes> read_threads(const ThreadBuffer& buffer, const ThreadMarks& marks) {
  return with_loader([&](const Dispatch& ze) -> Result<ThreadTimes> {
    OCLZE_TRY(require(buffer.memory_, "thread buffer"));
    Bytes bytes(buffer.bytes_);
    OCLZE_TRY(
        copy(ze, buffer.context_, buffer.device_, bytes.data(), buffer.memory_, bytes.size()));
    return decode_threads(marks, bytes);
  });
}

}  // namespace oclze::ze
