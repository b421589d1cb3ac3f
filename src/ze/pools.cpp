#include "ze/pools.hpp"

namespace oclze::ze {

Result<Owned<ze_event_pool_handle_t>> TimestampEvents::create_block(std::uint32_t size) const {
  const ze_event_pool_desc_t description{
      .stype = ZE_STRUCTURE_TYPE_EVENT_POOL_DESC,
      .flags = ZE_EVENT_POOL_FLAG_HOST_VISIBLE | ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP,
      .count = size};
  ze_device_handle_t user = device;
  return OCLZE_ZE_CREATE(Block, ze, zeEventPoolCreate, context, &description, 1U, &user);
}

Result<Owned<ze_event_handle_t>> TimestampEvents::create_item(Block block,
                                                              std::uint32_t index) const {
  const ze_event_desc_t description{
      .stype = ZE_STRUCTURE_TYPE_EVENT_DESC, .index = index, .signal = scope, .wait = scope};
  auto event = OCLZE_TRY(OCLZE_ZE_CREATE(Item, ze, zeEventCreate, block, &description));
  OCLZE_TRY(tie_to_anchor(event.get()));
  return event;
}

Result<void> TimestampEvents::tie_to_anchor(Item item) const {
  if (!anchor) return {};
  // The driver's mark is in the event, so the list need not grow.
  constexpr std::uint32_t longest_list = 1024;
  if (++anchored % longest_list == 0)
    OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListReset, anchor.get()));
  return OCLZE_ZE_CALL(ze, zeCommandListAppendWaitOnEvents, anchor.get(), 1, &item);
}

Result<void> TimestampEvents::reset(Item item) const {
  return OCLZE_ZE_CALL(ze, zeEventHostReset, item);
}

Result<Owned<zet_metric_query_pool_handle_t>> MetricQueries::create_block(
    std::uint32_t size) const {
  const zet_metric_query_pool_desc_t description{.stype = ZET_STRUCTURE_TYPE_METRIC_QUERY_POOL_DESC,
                                                 .type = ZET_METRIC_QUERY_POOL_TYPE_PERFORMANCE,
                                                 .count = size};
  return OCLZE_ZE_CREATE(Block, ze, zetMetricQueryPoolCreate, context, device, group, &description);
}

Result<Owned<zet_metric_query_handle_t>> MetricQueries::create_item(Block block,
                                                                    std::uint32_t index) const {
  return OCLZE_ZE_CREATE(Item, ze, zetMetricQueryCreate, block, index);
}

Result<void> MetricQueries::reset(Item item) const {
  return OCLZE_ZE_CALL(ze, zetMetricQueryReset, item);
}

}  // namespace oclze::ze
