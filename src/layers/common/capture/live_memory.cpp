#include "layers/common/capture/live_memory.hpp"

#include <map>

#include "base/fork_safe_mutex.hpp"
#include "base/immortal.hpp"
#include "layers/common/recorder.hpp"

namespace oclze::recorder::captures {
namespace {

struct LiveMemory {
  ForkSafeMutex mutex;
  std::map<std::uint64_t, SharedAllocation, std::greater<>> by_start;
};

}  // namespace

void add_allocation(capture::MemoryKind kind, const void* context, const void* device, void* start,
                    std::uint64_t size) noexcept {
  if (start == nullptr) return;
  shielded([&] {
    auto allocation = std::make_shared<Allocation>(kind, context, device, start, size);
    auto& live = immortal<LiveMemory>();
    const std::lock_guard lock(live.mutex);
    live.by_start[allocation->address()] = allocation;
  });
}

SharedAllocation take_if_captured(const void* start, bool free_waits) noexcept {
  SharedAllocation taken;
  shielded([&] {
    auto& live = immortal<LiveMemory>();
    const std::lock_guard lock(live.mutex);
    if (auto entry = live.by_start.extract(reinterpret_cast<std::uintptr_t>(start)))
      taken = std::move(entry.mapped());
  });
  if (taken.use_count() < 2 || (free_waits && taken->was_argument)) taken.reset();
  return taken;
}

SharedAllocation allocation_at(std::uint64_t address) {
  auto& live = immortal<LiveMemory>();
  const std::lock_guard lock(live.mutex);
  const auto below = live.by_start.lower_bound(address);
  const bool is_inside =
      below != live.by_start.end() && address - below->first <= below->second->size;
  return is_inside ? below->second : nullptr;
}

std::vector<SharedAllocation> allocations_of(const void* context) {
  auto& live = immortal<LiveMemory>();
  const std::lock_guard lock(live.mutex);
  std::vector<SharedAllocation> all;
  for (const auto& [start, allocation] : live.by_start) {
    if (allocation->context == context) all.push_back(allocation);
  }
  return all;
}

void forget_allocations_of(const void* context) {
  auto& live = immortal<LiveMemory>();
  const std::lock_guard lock(live.mutex);
  std::erase_if(live.by_start, [&](const auto& entry) { return entry.second->context == context; });
}

}  // namespace oclze::recorder::captures
