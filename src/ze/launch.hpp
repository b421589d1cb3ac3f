#pragma once

#include <array>

#include <oclze/ze/launch.hpp>

#include "ze/loader.hpp"

namespace oclze::ze {

using Sizes = std::array<std::uint32_t, 3>;

/// Level Zero takes sizes of 32 bits, and none of zero.
Result<Sizes> narrowed(const Range& range);

Result<void> set_group_size(const Dispatch& ze, const KernelRef& kernel, const Sizes& size);

/// A launch as Level Zero wants it.
struct Grid {
  Sizes group_size;
  ze_group_count_t groups;
};

/// Settles the group size, and sets it on the kernel.
Result<Grid> prepare_launch(const Dispatch& ze, const KernelRef& kernel, const LaunchShape& shape);

/// A wait list in the form that the append functions take. They do not change it.
struct WaitList {
  WaitList() = default;
  explicit WaitList(const std::vector<ze_event_handle_t>& events)
      : count(static_cast<std::uint32_t>(events.size())),
        first(events.empty() ? nullptr : const_cast<ze_event_handle_t*>(events.data())) {}

  std::uint32_t count = 0;
  ze_event_handle_t* first = nullptr;
};

/// Names the kernel and the shape in a refusal.
Result<void> explained(const Dispatch& ze, const KernelRef& kernel, const LaunchShape& shape,
                       Result<void> outcome);

}  // namespace oclze::ze
