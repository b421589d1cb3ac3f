#pragma once

// The SVM and USM that the program has now. Everything here is thread-safe.

#include <atomic>
#include <functional>
#include <memory>
#include <vector>

#include "capture/launch.hpp"

namespace oclze::recorder::captures {

/// A capture shares the ownership of each allocation that it copies. The program cannot know that
/// a copy is pending, so its free of such an allocation is put off until the last owner lets go.
struct Allocation {
  Allocation(capture::MemoryKind its_kind, const void* its_context, const void* its_device,
             void* its_start, std::uint64_t its_size)
      : kind(its_kind),
        context(its_context),
        device(its_device),
        start(its_start),
        size(its_size) {}
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation() {
    if (late_free) late_free();
  }

  std::uint64_t address() const { return reinterpret_cast<std::uintptr_t>(start); }

  capture::MemoryKind kind;
  const void* context;
  /// Is null if the allocation belongs to no one device.
  const void* device;
  void* start;
  std::uint64_t size;
  /// The last capture that copied it had it among the kernel's arguments.
  std::atomic<bool> was_argument = false;
  std::function<void()> late_free;
};

using SharedAllocation = std::shared_ptr<Allocation>;

/// Does nothing for a null start.
void add_allocation(capture::MemoryKind kind, const void* context, const void* device, void* start,
                    std::uint64_t size) noexcept;

/// Forgets an allocation that the program frees. Gives it if a capture still owns it. A free that
/// waits for the allocation's users also waits for the capture of one, so nothing is given then.
SharedAllocation take_if_captured(const void* start, bool free_waits) noexcept;

/// Gives the allocation that an address lies in or just after, or null.
SharedAllocation allocation_at(std::uint64_t address);

std::vector<SharedAllocation> allocations_of(const void* context);

/// Forgets the allocations that end with their context.
void forget_allocations_of(const void* context);

}  // namespace oclze::recorder::captures
