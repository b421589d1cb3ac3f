#pragma once

// What the feature follows of the program's objects: the settings of kernels, and the memory,
// images and samplers that those may name.

#include "layers/common/capture/draft.hpp"
#include "layers/ze/chain.hpp"

namespace oclze::ze_tracer::capturing {

namespace captures = recorder::captures;

struct KernelState {
  recorder::SharedInput input;
  std::vector<captures::Passed> arguments;
  std::array<std::uint32_t, 3> group_size{};
  std::array<std::uint64_t, 3> offset{};
};

KernelState state_of(ze_kernel_handle_t kernel);
void change_state(ze_kernel_handle_t kernel, const std::function<void(KernelState&)>& how);

/// At most one of the two is set.
struct LiveObject {
  std::optional<ze_image_desc_t> image;
  std::optional<capture::Sampler> sampler;
};

LiveObject object_at(const void* handle);

void hook_objects(Chain& chain);

}  // namespace oclze::ze_tracer::capturing
