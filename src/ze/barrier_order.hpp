#pragma once

#include <atomic>

#include "ze/status.hpp"

/// Keeps lists in order by barriers, where the driver has no in-order lists. They are known by
/// their native handles, since callers may pass those. Thread-safe.
namespace oclze::ze::barrier_order {

/// Counts the lists that need barriers, so that a launch on any other costs one test.
inline constinit std::atomic<std::size_t> list_count{0};

inline bool any() { return list_count.load(std::memory_order_relaxed) != 0; }

void add(ze_command_list_handle_t list);
void remove(ze_command_list_handle_t list) noexcept;
bool has(ze_command_list_handle_t list);

/// Calls `append`, between two barriers if the list needs them. The commands on either side may be
/// the caller's own, which have none.
template <class Append>
Result<void> around(const Dispatch& ze, ze_command_list_handle_t list, const Append& append) {
  if (!any() || !has(list)) [[likely]]
    return append();
  OCLZE_TRY(OCLZE_ZE_CALL(ze, zeCommandListAppendBarrier, list, nullptr, 0, nullptr));
  OCLZE_TRY(append());
  // An error would say that the command was not appended. The next one has a barrier of its own.
  ze.zeCommandListAppendBarrier(list, nullptr, 0, nullptr);
  return {};
}

}  // namespace oclze::ze::barrier_order
