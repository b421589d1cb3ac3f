#include "standin/ze/objects.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

struct _ze_command_queue_handle_t : standin::ze::Object {
  _ze_command_queue_handle_t(Object* context, ze_device_handle_t device, uint32_t group)
      : Object(context), engine(device), ordinal(group) {}
  standin::ze::Engine engine;
  uint32_t ordinal;
};

struct _ze_fence_handle_t : standin::ze::Object {
  using Object::Object;
  bool signalled = false;
};

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace standin::ze {
namespace {

using Queue = ze_command_queue_handle_t;

ze_result_t zeCommandQueueCreate(ze_context_handle_t context, ze_device_handle_t device,
                                 const ze_command_queue_desc_t* description, Queue* queue) {
  STANDIN_ENTER();
  if (description->ordinal > compute_group) return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  *queue = new _ze_command_queue_handle_t(context, device, description->ordinal);
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeCommandQueueExecuteCommandLists(Queue queue, uint32_t count,
                                              ze_command_list_handle_t* first,
                                              ze_fence_handle_t fence) {
  STANDIN_ENTER();
  const std::vector lists(first, first + count);
  for (ze_command_list_handle_t list : lists) {
    if (list->engine || list->ordinal != queue->ordinal)
      return ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE;
    if (list->cooperative != lists[0]->cooperative)
      return ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE;  // As on 22.43.
    if (!list->closed) return ZE_RESULT_ERROR_INVALID_ARGUMENT;
    expect(list->uses == 0, "a list was submitted while the device used it");
  }
  if (fence != nullptr && fence->parent != queue)
    return ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT;

  for (ze_command_list_handle_t list : lists) {
    for (const Command& command : list->commands) queue->engine.submit(command, {queue, list});
  }
  if (fence != nullptr)
    queue->engine.submit({.action = [fence] { fence->signalled = true; }}, {queue, fence});
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeCommandQueueSynchronize(Queue queue, uint64_t timeout) {
  STANDIN_ENTER();
  return wait_until([&] { return queue->engine.waiting.empty(); }, timeout);
}

ze_result_t zeFenceCreate(Queue queue, const ze_fence_desc_t* /*description*/,
                          ze_fence_handle_t* fence) {
  STANDIN_ENTER();
  *fence = new _ze_fence_handle_t(queue);
  return ZE_RESULT_SUCCESS;
}

ze_result_t zeFenceHostSynchronize(ze_fence_handle_t fence, uint64_t timeout) {
  STANDIN_ENTER();
  return wait_until([&] { return fence->signalled; }, timeout);
}

}  // namespace
}  // namespace standin::ze

STANDIN_TABLE(zeGetCommandQueueProcAddrTable, ze_command_queue_dditable_t) {
  table.pfnCreate = standin::ze::zeCommandQueueCreate;
  table.pfnDestroy = standin::ze::destroy;
  table.pfnExecuteCommandLists = standin::ze::zeCommandQueueExecuteCommandLists;
  table.pfnSynchronize = standin::ze::zeCommandQueueSynchronize;
}

STANDIN_TABLE(zeGetFenceProcAddrTable, ze_fence_dditable_t) {
  table.pfnCreate = standin::ze::zeFenceCreate;
  table.pfnDestroy = standin::ze::destroy;
  table.pfnHostSynchronize = standin::ze::zeFenceHostSynchronize;
}
