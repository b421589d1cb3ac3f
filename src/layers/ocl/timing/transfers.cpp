// Commands that move buffers and images.

#include "layers/ocl/timing/commands.hpp"

namespace oclze::ocl_layer::timing {
namespace {

using trace::Direction;
using Size = std::optional<std::uint64_t>;

Size volume(const size_t* region) {
  return region != nullptr ? Size(region[0] * region[1] * region[2]) : std::nullopt;
}

Size image_bytes(cl_mem image, const size_t* region) {
  size_t pixel = 0;
  driver.clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof pixel, &pixel, nullptr);
  return pixel != 0 && region != nullptr ? Size(*volume(region) * pixel) : std::nullopt;
}

/// Gives the positions of the parameters that describe a function's transfer. Position 0 is always
/// the queue, so 0 means that the function has no such parameter.
struct Layout {
  const char* name;
  Direction direction;
  /// The parameter that holds a size in bytes, or a region.
  std::size_t size;
  /// The image in whose pixels the region is counted.
  std::size_t image = 0;
  std::size_t blocking = 0;
  std::size_t map_flags = 0;
};

template <const Layout& Where, class Arguments>
Transfer describe(const Arguments& arguments) {
  if constexpr (Where.map_flags != 0) {
    const bool discards =
        (std::get<Where.map_flags>(arguments) & CL_MAP_WRITE_INVALIDATE_REGION) != 0;
    if (discards) return {Where.name, Where.direction, 0};
  }
  const auto size = std::get<Where.size>(arguments);
  if constexpr (Where.image != 0) {
    return {Where.name, Where.direction, image_bytes(std::get<Where.image>(arguments), size)};
  } else if constexpr (std::is_pointer_v<decltype(size)>) {
    return {Where.name, Where.direction, volume(size)};
  } else {
    return {Where.name, Where.direction, size};
  }
}

template <const Layout& Where, class Arguments>
cl_bool blocks(const Arguments& arguments) {
  if constexpr (Where.blocking != 0) return std::get<Where.blocking>(arguments);
  return CL_FALSE;
}

template <auto Slot, const Layout& Where, class... Args>
cl_int traced(Args... args) {
  const std::tuple given(args...);
  constexpr std::size_t event = sizeof...(Args) - 1;
  const auto call = [&](cl_event* ours) {
    auto arguments = given;
    std::get<event>(arguments) = ours;
    return std::apply(next.*Slot, arguments);
  };
  return record_transfer(
      std::get<0>(given), blocks<Where>(given), events_among<event>(given),
      [&] { return describe<Where>(given); }, call);
}

/// A map returns its address, and has its status after its event.
template <auto Slot, const Layout& Where, class... Args>
void* traced_map(Args... args) {
  const std::tuple given(args...);
  constexpr std::size_t event = sizeof...(Args) - 2;
  void* address = nullptr;
  const auto call = [&](cl_event* ours) {
    cl_int status = CL_SUCCESS;
    auto arguments = given;
    std::get<event>(arguments) = ours;
    std::get<event + 1>(arguments) = &status;
    address = std::apply(next.*Slot, arguments);
    return status;
  };
  const cl_int status = record_transfer(
      std::get<0>(given), blocks<Where>(given), events_among<event>(given),
      [&] { return describe<Where>(given); }, call);
  if (cl_int* wanted = std::get<event + 1>(given)) *wanted = status;
  return address;
}

cl_int unmap(cl_command_queue queue, cl_mem memory, void* address, cl_uint count,
             const cl_event* waits, cl_event* event) {
  return record_transfer(
      queue, CL_FALSE, {count, waits, event},
      [] {
        return Transfer{name_of<&Table::clEnqueueUnmapMemObject>, Direction::to_device};
      },
      [&](cl_event* ours) {
        return next.clEnqueueUnmapMemObject(queue, memory, address, count, waits, ours);
      });
}

cl_int migrate(cl_command_queue queue, cl_uint memory_count, const cl_mem* memories,
               cl_mem_migration_flags flags, cl_uint count, const cl_event* waits,
               cl_event* event) {
  const auto describe_migration = [&] {
    std::uint64_t total = 0;
    for (cl_uint i = 0; memories != nullptr && i < memory_count; ++i) {
      size_t size = 0;
      driver.clGetMemObjectInfo(memories[i], CL_MEM_SIZE, sizeof size, &size, nullptr);
      total += size;
    }
    return migration(name_of<&Table::clEnqueueMigrateMemObjects>, flags, total);
  };
  return record_transfer(queue, CL_FALSE, {count, waits, event}, describe_migration,
                         [&](cl_event* ours) {
                           return next.clEnqueueMigrateMemObjects(queue, memory_count, memories,
                                                                  flags, count, waits, ours);
                         });
}

}  // namespace

void hook_transfers(Table& table) {
#define OCLZE_TRACE(wrapper, function, direction, ...)                                           \
  {                                                                                              \
    static constexpr Layout where{name_of<&Table::function>, Direction::direction, __VA_ARGS__}; \
    table.function = wrapper<&Table::function, where>;                                           \
  }
  OCLZE_TRACE(traced, clEnqueueReadBuffer, to_host, 4, 0, 2)
  OCLZE_TRACE(traced, clEnqueueWriteBuffer, to_device, 4, 0, 2)
  OCLZE_TRACE(traced, clEnqueueCopyBuffer, within_device, 5)
  OCLZE_TRACE(traced, clEnqueueFillBuffer, within_device, 5)
  OCLZE_TRACE(traced, clEnqueueReadBufferRect, to_host, 5, 0, 2)
  OCLZE_TRACE(traced, clEnqueueWriteBufferRect, to_device, 5, 0, 2)
  OCLZE_TRACE(traced, clEnqueueCopyBufferRect, within_device, 5)
  OCLZE_TRACE(traced, clEnqueueReadImage, to_host, 4, 1, 2)
  OCLZE_TRACE(traced, clEnqueueWriteImage, to_device, 4, 1, 2)
  OCLZE_TRACE(traced, clEnqueueCopyImage, within_device, 5, 1)
  OCLZE_TRACE(traced, clEnqueueFillImage, within_device, 4, 1)
  OCLZE_TRACE(traced, clEnqueueCopyImageToBuffer, within_device, 4, 1)
  OCLZE_TRACE(traced, clEnqueueCopyBufferToImage, within_device, 5, 2)
  OCLZE_TRACE(traced, clEnqueueSVMMemFill, within_device, 4)
  OCLZE_TRACE(traced, clEnqueueSVMMap, to_host, 4, 0, 1, 2)
  OCLZE_TRACE(traced_map, clEnqueueMapBuffer, to_host, 5, 0, 2, 3)
  OCLZE_TRACE(traced_map, clEnqueueMapImage, to_host, 5, 1, 2, 3)
#undef OCLZE_TRACE
  table.clEnqueueUnmapMemObject = unmap;
  table.clEnqueueMigrateMemObjects = migrate;
}

}  // namespace oclze::ocl_layer::timing
