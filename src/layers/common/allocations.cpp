#include "layers/common/allocations.hpp"

#include <mutex>
#include <unordered_map>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "layers/common/recorder.hpp"

namespace oclze::recorder::allocations {
namespace {

struct Object {
  /// The id is 0 for a view.
  trace::Allocation allocation;
  const void* parent = nullptr;
  std::uint64_t references = 1;
  std::uint64_t made_in_generation = generation();
};

struct Objects {
  ForkSafeMutex mutex;
  std::unordered_map<const void*, Object> by_handle;
  std::uint64_t last_id = 0;
};

/// Drops a reference, and gives the object if that was its last.
std::optional<Object> take_if_last(const void* handle) {
  auto& objects = immortal<Objects>();
  const std::lock_guard lock(objects.mutex);
  const auto found = objects.by_handle.find(handle);
  if (found == objects.by_handle.end() || --found->second.references > 0) return std::nullopt;
  return objects.by_handle.extract(found).mapped();
}

}  // namespace

void add(const void* handle, const char* call, std::uint64_t bytes, bool on_device) noexcept {
  if (handle == nullptr) return;
  shielded([&] {
    auto& objects = immortal<Objects>();
    std::unique_lock lock(objects.mutex);
    const trace::Allocation allocation{on_device, call, host_time_ns(), ++objects.last_id, bytes};
    objects.by_handle[handle] = {allocation};
    lock.unlock();
    add_event(allocation);
  });
}

void add_view(const void* handle, const void* parent) noexcept {
  if (handle == nullptr) return;
  retain(parent);
  shielded([&] {
    auto& objects = immortal<Objects>();
    const std::lock_guard lock(objects.mutex);
    objects.by_handle[handle] = {.parent = parent};
  });
}

void retain(const void* handle) noexcept {
  shielded([&] {
    auto& objects = immortal<Objects>();
    const std::lock_guard lock(objects.mutex);
    const auto found = objects.by_handle.find(handle);
    if (found != objects.by_handle.end()) ++found->second.references;
  });
}

void release(const void* handle) noexcept {
  shielded([&] {
    for (auto gone = take_if_last(handle); gone; gone = take_if_last(gone->parent)) {
      trace::Allocation& allocation = gone->allocation;
      // What a forked child inherits is in its parent's file.
      if (allocation.id == 0 || gone->made_in_generation != generation()) continue;
      allocation.call = {};
      allocation.at_ns = host_time_ns();
      add_event(allocation);
    }
  });
}

}  // namespace oclze::recorder::allocations
