#pragma once

// What the program has set on each of its kernels. The feature `kernel_states` fills it in.

#include "layers/common/identities.hpp"
#include "layers/common/passed.hpp"
#include "layers/ze/chain.hpp"

namespace oclze::ze_tracer {

struct KernelState {
  ze_module_handle_t module = nullptr;
  recorder::SharedInput input;
  std::vector<recorder::Passed> arguments;
  std::array<std::uint32_t, 3> group_size{};
  std::array<std::uint64_t, 3> offset{};

  /// Gives a shape without a local size if the size or the count of groups is not known.
  LaunchShape shape_of(const ze_group_count_t* groups) const {
    if (groups == nullptr || group_size[0] == 0) return {1};
    const Range size(group_size[0], group_size[1], group_size[2]);
    return {{size[0] * groups->groupCountX, size[1] * groups->groupCountY,
             size[2] * groups->groupCountZ},
            size};
  }
};

KernelState state_of(ze_kernel_handle_t kernel);
void change_state(ze_kernel_handle_t kernel, const std::function<void(KernelState&)>& how);

}  // namespace oclze::ze_tracer
