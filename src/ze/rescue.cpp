#include "ze/rescue.hpp"

#include <algorithm>

namespace oclze::ze {
namespace {

using Slot = ze_kernel_timestamp_result_t;

Result<std::shared_ptr<void>> allocate(const Dispatch& ze, ze_context_handle_t context,
                                       std::size_t slots) {
  const ze_host_mem_alloc_desc_t description{ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC};
  void* memory = nullptr;
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zeMemAllocHost, context, &description, slots * sizeof(Slot),
                          sizeof(Slot), &memory));
  return std::shared_ptr<void>(memory, [&ze, context](void* own) { ze.zeMemFree(context, own); });
}

}  // namespace

Result<std::shared_ptr<Rescue>> Rescue::create(Pool<TimestampEvents>& pool, std::uint32_t ordinal,
                                               bool can_save,
                                               std::vector<ze_event_handle_t> events) {
  const auto& [ze, context, device] = pool.kind();
  auto rescue = std::make_shared<Rescue>();
  const ze_command_list_desc_t description{.stype = ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC,
                                           .commandQueueGroupOrdinal = ordinal};
  rescue->list_ = OCLZE_TRY(OCLZE_ZE_CREATE(ze_command_list_handle_t, ze, zeCommandListCreate,
                                            context, device, &description));
  rescue->done_ = OCLZE_TRY(pool.lend());
  std::ranges::sort(events);

  ze_command_list_handle_t list = rescue->list();
  const auto count = static_cast<std::uint32_t>(events.size());
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListAppendWaitOnEvents, list, count, events.data()));
  if (can_save) {
    rescue->saved_ = OCLZE_TRY(allocate(ze, context, count));
    OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListAppendQueryKernelTimestamps, list, count,
                            events.data(), rescue->saved_.get(), nullptr, nullptr, 0, nullptr));
    OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListAppendBarrier, list, nullptr, 0, nullptr));
  }
  for (ze_event_handle_t event : events) {
    OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListAppendEventReset, list, event));
  }
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListAppendBarrier, list, rescue->done(), 0, nullptr));
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListClose, list));
  rescue->events_ = std::move(events);
  return rescue;
}

Result<ze_kernel_timestamp_data_t> Rescue::ticks_of(ze_event_handle_t event) const {
  if (!saved_) {
    return make_error(ErrorKind::unsupported, "a copy engine's list ran again before it was read");
  }
  const auto slot = std::ranges::lower_bound(events_, event) - events_.begin();
  return static_cast<const Slot*>(saved_.get())[slot].global;
}

}  // namespace oclze::ze
