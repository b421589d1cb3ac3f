#include "standin/ze/objects.hpp"

namespace standin::ze {
namespace {

ze_result_t zeEventPoolCreate(ze_context_handle_t context, const ze_event_pool_desc_t* description,
                              uint32_t /*device_count*/, ze_device_handle_t* /*devices*/,
                              ze_event_pool_handle_t* pool) {
  STANDIN_ENTER();
  if (description->count == 0) return ZE_RESULT_ERROR_INVALID_SIZE;
  *pool = new _ze_event_pool_handle_t(context);
  (*pool)->flags = description->flags;
  (*pool)->taken.resize(description->count);
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeEventCreate(ze_event_pool_handle_t pool, const ze_event_desc_t* description,
                          ze_event_handle_t* event) {
  STANDIN_ENTER();
  if (description->index >= pool->taken.size()) return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  expect(!pool->taken[description->index], "two events share an index");
  pool->taken[description->index] = true;
  ++observations().events_made;
  *event = new _ze_event_handle_t(pool);
  (*event)->index = description->index;
  (*event)->scope = description->signal;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeEventDestroy(ze_event_handle_t event) {
  const std::lock_guard lock(mutex());
  event->pool()->taken[event->index] = false;
  return destroy(event);
}

ze_result_t wait_for(ze_event_handle_t event, uint64_t timeout) {
  expect(event->has(ZE_EVENT_POOL_FLAG_HOST_VISIBLE), "the host used an event that it cannot see");
  return wait_until([&] { return event->signalled; }, timeout);
}

ze_result_t zeEventHostSynchronize(ze_event_handle_t event, uint64_t timeout) {
  STANDIN_ENTER();
  const ze_result_t status = wait_for(event, timeout);
  if (status == ZE_RESULT_SUCCESS && std::exchange(event->has_output, false))
    ++observations().kernels_printed;
  return status;
}

ze_result_t zeEventQueryStatus(ze_event_handle_t event) {
  STANDIN_ENTER();
  expect(event->counter_based != true || !event->has(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP),
         "a query would have blocked until its kernel ended");
  return wait_for(event, 0);
}

ze_result_t zeEventHostSignal(ze_event_handle_t event) {
  STANDIN_ENTER();
  event->signalled = true;
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeEventHostReset(ze_event_handle_t event) {
  STANDIN_ENTER();
  expect(event->uses == 0, "the host reset an event that the device still uses");
  event->signalled = false;
  event->forgot_packets = script().reset_forgets_packets;
  if (event->forgot_packets) event->packets.resize(1);
  return ZE_RESULT_SUCCESS;
}

ze_result_t timestamps_ready(ze_event_handle_t event) {
  if (!event->has(ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP))
    return ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT;
  return wait_for(event, 0);
}

ze_result_t zeEventQueryKernelTimestamp(ze_event_handle_t event,
                                        ze_kernel_timestamp_result_t* result) {
  STANDIN_ENTER();
  expect(event->signalled || !event->made_counter_based,
         "a query would have blocked until its kernel ended");
  const ze_result_t status = timestamps_ready(event);
  if (status == ZE_RESULT_SUCCESS) *result = event->whole;
  return status;
}

ze_result_t zeEventQueryTimestampsExp(ze_event_handle_t event, ze_device_handle_t /*device*/,
                                      uint32_t* count, ze_kernel_timestamp_result_t* list) {
  STANDIN_ENTER();
  const ze_result_t status = *count == 0 ? ZE_RESULT_SUCCESS : timestamps_ready(event);
  return status == ZE_RESULT_SUCCESS ? give(event->packets, count, list) : status;
}

}  // namespace
}  // namespace standin::ze

STANDIN_TABLE(zeGetEventPoolProcAddrTable, ze_event_pool_dditable_t) {
  table.pfnCreate = standin::ze::zeEventPoolCreate;
  table.pfnDestroy = standin::ze::destroy;
}

STANDIN_TABLE(zeGetEventProcAddrTable, ze_event_dditable_t) {
  table.pfnCreate = standin::ze::zeEventCreate;
  table.pfnDestroy = standin::ze::zeEventDestroy;
  table.pfnHostSynchronize = standin::ze::zeEventHostSynchronize;
  table.pfnQueryStatus = standin::ze::zeEventQueryStatus;
  table.pfnHostSignal = standin::ze::zeEventHostSignal;
  table.pfnHostReset = standin::ze::zeEventHostReset;
  table.pfnQueryKernelTimestamp = standin::ze::zeEventQueryKernelTimestamp;
}

STANDIN_TABLE(zeGetEventExpProcAddrTable, ze_event_exp_dditable_t) {
  table.pfnQueryTimestampsExp = standin::ze::zeEventQueryTimestampsExp;
}
