#include "ze/end_marker.hpp"

#include "ze/native_list.hpp"

namespace oclze::ze {

Result<std::shared_ptr<EndMarker>> EndMarker::create(Pool<TimestampEvents>& pool,
                                                     std::uint32_t ordinal) {
  const TimestampEvents& place = pool.kind();
  const Dispatch& ze = place.ze;
  auto marker = std::make_shared<EndMarker>();
  marker->event = OCLZE_TRY(pool.lend());
  marker->list = OCLZE_TRY(create_regular_list(ze, place.context, place.device, ordinal));
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListAppendBarrier, marker->list.get(), marker->event.get(),
                          0, nullptr));
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListClose, marker->list.get()));
  return marker;
}

}  // namespace oclze::ze
