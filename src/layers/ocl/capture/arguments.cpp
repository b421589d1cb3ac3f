#include "layers/ocl/capture/arguments.hpp"

#include <algorithm>

#include "ocl/info.hpp"
#include "ocl/kernel.hpp"

namespace oclze::ocl_layer::capturing {
namespace {

using Kind = capture::Argument::Kind;

template <class T>
T memory_fact(cl_mem memory, cl_mem_info name) {
  return OCLZE_CL_INFO(T, driver, clGetMemObjectInfo, memory, name).value_or({});
}

template <class T>
T image_fact(cl_mem image, cl_image_info name) {
  return OCLZE_CL_INFO(T, driver, clGetImageInfo, image, name).value_or({});
}

cl_uint sampler_fact(cl_sampler sampler, cl_sampler_info name) {
  return OCLZE_CL_INFO(cl_uint, driver, clGetSamplerInfo, sampler, name).value_or(0);
}

capture::Memory memory_of_image(cl_mem handle, cl_mem_object_type type) {
  const auto axis = [&](cl_image_info name) {
    return std::max<std::uint64_t>(image_fact<size_t>(handle, name), 1);
  };
  const auto format = image_fact<cl_image_format>(handle, CL_IMAGE_FORMAT);
  const capture::Image image{
      type,
      format.image_channel_order,
      format.image_channel_data_type,
      {axis(CL_IMAGE_WIDTH),
       axis(type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_HEIGHT),
       axis(type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_DEPTH)}};
  return {capture::MemoryKind::image,
          axis(CL_IMAGE_ELEMENT_SIZE) * image.size[0] * image.size[1] * image.size[2], 0, image};
}

/// The part of a whole buffer that an argument names.
struct Window {
  cl_mem root;
  std::size_t start;
  std::size_t size;
  cl_mem handle;
  std::size_t argument;
};

class Collector {
 public:
  explicit Collector(captures::Draft& draft) : draft_(draft) {}

  void add(const recorder::Passed& passed, const ArgumentInfo& declared) {
    // A number may equal a live handle by chance.
    const bool is_number = passed.is_address || declared.kind == ArgumentKind::scalar ||
                           declared.kind == ArgumentKind::vector;
    switch (is_number ? ObjectKind::none : kind_of_object(passed.word())) {
      case ObjectKind::memory: return add_object(passed, declared);
      case ObjectKind::sampler: return add_sampler(passed, declared);
      case ObjectKind::none: return draft_.add_plain_argument(passed, declared);
    }
  }

  std::vector<MemoryObject> finish() && {
    std::ranges::sort(windows_, {},
                      [](const Window& each) { return std::pair(each.root, each.start); });
    for (auto first = windows_.begin(); first != windows_.end();) {
      std::size_t end = first->start + first->size;
      auto last = first + 1;
      for (; last != windows_.end() && last->root == first->root && last->start < end; ++last)
        end = std::max(end, last->start + last->size);
      add_overlapping({first, last}, end - first->start);
      first = last;
    }
    for (cl_mem parent : image_parents_) {
      if (std::ranges::count(windows_, root_of(parent), &Window::root) > 0)
        draft_.launch.missing.emplace_back("that an image and a buffer share their memory");
    }
    return std::move(objects_);
  }

 private:
  static cl_mem root_of(cl_mem memory) {
    auto* parent = memory_fact<cl_mem>(memory, CL_MEM_ASSOCIATED_MEMOBJECT);
    return parent != nullptr ? parent : memory;
  }

  void add_sampler(const recorder::Passed& passed, const ArgumentInfo& declared) {
    auto* handle = static_cast<cl_sampler>(passed.word());
    draft_.add_argument(Kind::sampler, passed, declared).sampler = {
        sampler_fact(handle, CL_SAMPLER_NORMALIZED_COORDS) != 0,
        sampler_fact(handle, CL_SAMPLER_ADDRESSING_MODE),
        sampler_fact(handle, CL_SAMPLER_FILTER_MODE)};
  }

  void add_object(const recorder::Passed& passed, const ArgumentInfo& declared) {
    auto* handle = static_cast<cl_mem>(passed.word());
    const auto type = memory_fact<cl_mem_object_type>(handle, CL_MEM_TYPE);
    if (type == CL_MEM_OBJECT_PIPE) return draft_.add_missing_argument(declared, "a pipe");
    if (type != CL_MEM_OBJECT_BUFFER && image_fact<cl_uint>(handle, CL_IMAGE_NUM_MIP_LEVELS) > 1)
      return draft_.add_missing_argument(declared, "an image with mipmaps");
    capture::Argument& argument = draft_.add_argument(Kind::memory, passed, declared);
    if (type != CL_MEM_OBJECT_BUFFER) return add_image(handle, type, argument);
    windows_.push_back({root_of(handle), memory_fact<size_t>(handle, CL_MEM_OFFSET),
                        memory_fact<size_t>(handle, CL_MEM_SIZE), handle,
                        draft_.launch.arguments.size() - 1});
  }

  void add_image(cl_mem handle, cl_mem_object_type type, capture::Argument& argument) {
    const auto known = std::ranges::find(objects_, handle, &MemoryObject::handle);
    argument.memory =
        known != objects_.end() ? known->staged : draft_.add_memory(memory_of_image(handle, type));
    argument.size = draft_.staged[argument.memory].memory.size;
    add_once(handle, argument);
    if (root_of(handle) != handle) image_parents_.push_back(root_of(handle));
  }

  void add_overlapping(std::span<const Window> windows, std::size_t size) {
    const bool is_on_host =
        (memory_fact<cl_mem_flags>(windows[0].root, CL_MEM_FLAGS) & CL_MEM_ALLOC_HOST_PTR) != 0;
    const std::size_t memory = draft_.add_memory(
        {is_on_host ? capture::MemoryKind::host_buffer : capture::MemoryKind::buffer, size});
    for (const Window& window : windows) {
      capture::Argument& argument = draft_.launch.arguments[window.argument];
      argument.memory = memory;
      argument.offset = window.start - windows[0].start;
      argument.size = window.size;
      add_once(window.handle, argument);
    }
  }

  void add_once(cl_mem handle, const capture::Argument& argument) {
    if (std::ranges::count(objects_, handle, &MemoryObject::handle) > 0) return;
    const cl_mem_flags flags = memory_fact<cl_mem_flags>(handle, CL_MEM_FLAGS) |
                               memory_fact<cl_mem_flags>(root_of(handle), CL_MEM_FLAGS);
    objects_.push_back({handle, argument.memory, argument.offset, argument.size,
                        (flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) != 0});
  }

  captures::Draft& draft_;
  std::vector<Window> windows_;
  std::vector<cl_mem> image_parents_;
  std::vector<MemoryObject> objects_;
};

}  // namespace

Result<std::vector<MemoryObject>> add_arguments(cl_kernel kernel, const KernelState& state,
                                                captures::Draft& draft) {
  auto declared = ocl::kernel_arguments(driver, kernel).value_or({});
  declared.resize(OCLZE_TRY(ocl::info<cl_uint>(driver, kernel, CL_KERNEL_NUM_ARGS)));
  Collector collector(draft);
  for (std::size_t i = 0; i < declared.size(); ++i)
    collector.add(i < state.arguments.size() ? state.arguments[i] : recorder::Passed(),
                  declared[i]);
  return std::move(collector).finish();
}

}  // namespace oclze::ocl_layer::capturing
