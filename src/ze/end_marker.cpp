#include "ze/end_marker.hpp"

namespace oclze::ze {

Result<std::shared_ptr<EndMarker>> EndMarker::create(Pool<TimestampEvents>& pool,
                                                     std::uint32_t ordinal) {
  const TimestampEvents& place = pool.kind();
  const Dispatch& ze = place.ze;
  const ze_command_list_desc_t description{.stype = ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC,
                                           .commandQueueGroupOrdinal = ordinal};
  auto marker = std::make_shared<EndMarker>();
  marker->event = OCLZE_TRY(pool.lend());
  marker->list = OCLZE_TRY(OCLZE_ZE_CREATE(ze_command_list_handle_t, ze, zeCommandListCreate,
                                           place.context, place.device, &description));
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListAppendBarrier, marker->list.get(), marker->event.get(),
                          0, nullptr));
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListClose, marker->list.get()));
  return marker;
}

}  // namespace oclze::ze
