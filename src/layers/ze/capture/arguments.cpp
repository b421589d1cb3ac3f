#include "layers/ze/capture/arguments.hpp"

#include <algorithm>

#include "binary/spirv_signature.hpp"
#include "capture/level_zero_images.hpp"
#include "ze/kernel.hpp"

namespace oclze::ze_tracer::capturing {
namespace {

using Kind = capture::Argument::Kind;

/// Is empty for a kernel that was not built from SPIR-V.
std::vector<binary::SpirvParameter> signature_of(const std::string& name,
                                                 const KernelState& state) {
  if (!state.input) return {};
  for (const capture::Unit& unit : state.input->kept.units) {
    if (unit.kind != InputKind::spirv) continue;
    if (auto signature = binary::spirv_signature(unit.code.bytes, name))
      return *std::move(signature);
  }
  return {};
}

/// The driver also knows memory that was not allocated here, such as another process's.
bool is_address(ze_context_handle_t context, const void* word) {
  ze_memory_allocation_properties_t properties{ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES};
  return word != nullptr &&
         api().zeMemGetAllocProperties(context, word, &properties, nullptr) == ZE_RESULT_SUCCESS &&
         properties.type != ZE_MEMORY_TYPE_UNKNOWN;
}

void add_image(const recorder::Passed& passed, const ArgumentInfo& declared,
               const ze_image_desc_t& description, Images& images, captures::Draft& draft) {
  const auto memory = capture::memory_of(description);
  if (!memory) {
    return draft.add_missing_argument(
        declared, "an image with mipmaps, swizzles, or a packed or planar format");
  }
  auto* handle = static_cast<ze_image_handle_t>(passed.word());
  const auto known = std::ranges::find(images, handle, &Images::value_type::second);
  capture::Argument& argument = draft.add_argument(Kind::memory, passed, declared);
  argument.memory = known != images.end() ? known->first : draft.add_memory(*memory);
  argument.size = memory->size;
  images[argument.memory] = handle;
}

}  // namespace

Result<Images> add_arguments(ze_context_handle_t context, ze_kernel_handle_t kernel,
                             const KernelState& state, captures::Draft& draft) {
  auto signature = signature_of(draft.launch.kernel, state);
  signature.resize(OCLZE_TRY(ze::properties_of(api(), kernel)).numKernelArgs);
  Images images;
  for (std::size_t i = 0; i < signature.size(); ++i) {
    const ArgumentInfo& declared = signature[i].info;
    recorder::Passed passed = i < state.arguments.size() ? state.arguments[i] : recorder::Passed();
    const LiveObject object =
        declared.kind == ArgumentKind::scalar ? LiveObject() : object_at(passed.word());
    if (object.image) {
      add_image(passed, declared, *object.image, images, draft);
    } else if (object.sampler) {
      draft.add_argument(Kind::sampler, passed, declared).sampler = *object.sampler;
    } else {
      passed.is_address =
          declared.kind == ArgumentKind::unknown && is_address(context, passed.word());
      draft.add_plain_argument(passed, declared);
    }
  }
  return images;
}

void set_all_arguments(const std::string& name, void* const* values, KernelState& state) {
  const auto signature = signature_of(name, state);
  state.arguments.clear();
  for (std::size_t i = 0; values != nullptr && i < signature.size(); ++i) {
    // The value of a local argument is its size.
    if (signature[i].info.kind == ArgumentKind::local_pointer && values[i] != nullptr) {
      state.arguments.emplace_back(*static_cast<const std::size_t*>(values[i]), nullptr);
    } else {
      state.arguments.emplace_back(signature[i].size, values[i]);
    }
  }
}

}  // namespace oclze::ze_tracer::capturing
