#include "ze/barrier_order.hpp"

#include <mutex>
#include <set>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"

namespace oclze::ze::barrier_order {
namespace {

struct Lists {
  ForkSafeMutex mutex;
  std::set<ze_command_list_handle_t> handles;
};

}  // namespace

void add(ze_command_list_handle_t list) {
  auto& lists = immortal<Lists>();
  const std::lock_guard lock(lists.mutex);
  lists.handles.insert(list);
  list_count = lists.handles.size();
}

void remove(ze_command_list_handle_t list) noexcept {
  if (!any()) return;
  auto& lists = immortal<Lists>();
  const std::lock_guard lock(lists.mutex);
  lists.handles.erase(list);
  list_count = lists.handles.size();
}

bool has(ze_command_list_handle_t list) {
  auto& lists = immortal<Lists>();
  const std::lock_guard lock(lists.mutex);
  return lists.handles.contains(list);
}

}  // namespace oclze::ze::barrier_order
