#include <map>

#include <oclze/ze.hpp>

#include "base/error.hpp"
#include "capture/level_zero_images.hpp"
#include "replay/rig.hpp"
#include "ze/kernel.hpp"
#include "ze/loader.hpp"
#include "ze/status.hpp"

namespace oclze::replay {
namespace {

const ze::Dispatch& level_zero() { return ze::loader().dispatch; }

struct ZeKernel : Kernel {
  ze::Program module;
  ze::Kernel handle;
};

/// Exactly one of `usm` and `image` is set.
struct ZeMemory {
  ze::Usm usm;
  ze::Owned<ze_image_handle_t> image;
};

class ZeRig : public Rig {
 public:
  ZeRig(const capture::Launch& launch, ze_device_handle_t handle, ze::Context context,
        ze::Stream list)
      : launch_(launch), handle_(handle), context_(std::move(context)), list_(std::move(list)) {}

  Result<std::unique_ptr<Kernel>> build(const BuildRecipe& recipe,
                                        const std::string& name) override {
    auto kernel = std::make_unique<ZeKernel>();
    kernel->module = OCLZE_TRY(ze::build(context_, handle_, recipe));
    kernel->handle = OCLZE_TRY(ze::create_kernel(kernel->module, name));
    const auto properties = OCLZE_TRY(ze::properties_of(level_zero(), kernel->handle.get()));
    kernel->arguments.resize(properties.numKernelArgs);
    kernel->is_constant.resize(properties.numKernelArgs);
    kernel->resources = ze::kernel_resources(kernel->handle).value_or({});
    if (properties.requiredGroupSizeX != 0) {
      kernel->required_local = Range(properties.requiredGroupSizeX, properties.requiredGroupSizeY,
                                     properties.requiredGroupSizeZ);
    }
    return std::unique_ptr<Kernel>(std::move(kernel));
  }

  Bytes binary_of(Kernel& kernel) override {
    return ze::program_binary(static_cast<ZeKernel&>(kernel).module).value_or({});
  }

  Result<std::uint64_t> add_memory(const capture::Memory& memory, std::size_t spare) override {
    using Captured = capture::MemoryKind;
    ZeMemory& made = memory_.emplace_back();
    if (memory.image) {
      const auto description = capture::description_of(*memory.image);
      if (!description ||
          capture::memory_of(*description).value_or(capture::Memory()).size != memory.size)
        return make_error(ErrorKind::unsupported, "Level Zero has no image of this kind");
      made.image = OCLZE_TRY(OCLZE_ZE_CREATE(ze_image_handle_t, level_zero(), zeImageCreate,
                                             context_.get(), handle_, &*description));
      return 0U;
    }
    const bool is_on_host =
        memory.kind == Captured::host_usm || memory.kind == Captured::host_buffer;
    const bool is_shared = memory.kind == Captured::shared_usm && device.usm && device.usm->shared;
    const MemoryKind kind = is_on_host  ? MemoryKind::host
                            : is_shared ? MemoryKind::shared
                                        : MemoryKind::device;
    made.usm = OCLZE_TRY(ze::allocate(context_, handle_, kind, memory.size + spare));
    return reinterpret_cast<std::uintptr_t>(made.usm.get());
  }

  Result<void> write(std::size_t index, std::size_t offset, ByteView contents) override {
    const ZeMemory& memory = memory_[index];
    if (!memory.image)
      return ze::write(list_, {memory.usm, offset}, contents.data(), contents.size());
    OCLZE_TRY(OCLZE_ZE_CALL(level_zero(), zeCommandListAppendImageCopyFromMemory, list_,
                            memory.image.get(), contents.data(), nullptr, nullptr, 0, nullptr));
    return ze::finish(list_);
  }

  Result<std::string> read(std::size_t index, std::size_t offset, std::size_t size) override {
    const ZeMemory& memory = memory_[index];
    std::string contents(size, '\0');
    OCLZE_TRY(memory.image
                  ? OCLZE_ZE_CALL(level_zero(), zeCommandListAppendImageCopyToMemory, list_,
                                  contents.data(), memory.image.get(), nullptr, nullptr, 0, nullptr)
                  : ze::copy(list_, contents.data(), {memory.usm, offset}, size));
    OCLZE_TRY(ze::finish(list_));
    return contents;
  }

  Result<std::optional<std::uint64_t>> launch(Kernel& built,
                                              const std::vector<capture::Argument>& arguments,
                                              const std::optional<Range>& local) override {
    const ze::Kernel& kernel = static_cast<ZeKernel&>(built).handle;
    for (std::uint32_t i = 0; i < arguments.size(); ++i) {
      if (auto set = set_argument(kernel, i, arguments[i]); !set)
        return in_context(capture::argument_label(arguments, i), std::move(set).error());
    }
    OCLZE_TRY(set_reach_and_offset(kernel));
    Profiler profiler;
    OCLZE_TRY(launch_.is_cooperative
                  ? launch_cooperatively(profiler, kernel, local.value_or(Range(1)))
                  : ze::enqueue(profiler, list_, kernel, {launch_.shape.global, local}));
    OCLZE_TRY(ze::finish(list_));
    OCLZE_TRY(profiler.sync());
    return profiler.records().at(0).duration_ns;
  }

 private:
  Result<void> set_argument(const ze::Kernel& kernel, std::uint32_t index,
                            const capture::Argument& argument) {
    using Kind = capture::Argument::Kind;
    if (argument.kind == Kind::local)
      return ze::set_argument(kernel, index, LocalMemory{argument.size});
    if (argument.kind == Kind::value) {
      return OCLZE_ZE_CALL(level_zero(), zeKernelSetArgumentValue, kernel, index,
                           argument.bytes.size(), argument.bytes.data());
    }
    if (argument.kind == Kind::memory) {
      const ZeMemory& memory = memory_[argument.memory];
      if (memory.image) return ze::set_argument(kernel, index, memory.image.get());
      return ze::set_argument(kernel, index,
                              static_cast<char*>(memory.usm.get()) + argument.offset);
    }
    if (argument.kind != Kind::sampler) return ze::set_argument(kernel, index, nullptr);
    auto& sampler = samplers_[index];
    const ze_sampler_desc_t description = capture::description_of(argument.sampler);
    if (!sampler) {
      sampler = OCLZE_TRY(OCLZE_ZE_CREATE(ze_sampler_handle_t, level_zero(), zeSamplerCreate,
                                          context_.get(), handle_, &description));
    }
    return ze::set_argument(kernel, index, sampler.get());
  }

  Result<void> set_reach_and_offset(const ze::Kernel& kernel) const {
    OCLZE_TRY(OCLZE_ZE_CALL(level_zero(), zeKernelSetIndirectAccess, kernel,
                            ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST |
                                ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE |
                                ZE_KERNEL_INDIRECT_ACCESS_FLAG_SHARED));
    const auto [x, y, z] = launch_.offset;
    if ((x | y | z) == 0) return {};
    if ((x | y | z) > UINT32_MAX)
      return make_error(ErrorKind::unsupported, "Level Zero's offsets have 32 bits");
    return OCLZE_ZE_CALL(level_zero(), zeKernelSetGlobalOffsetExp, kernel,
                         static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y),
                         static_cast<std::uint32_t>(z));
  }

  Result<void> launch_cooperatively(Profiler& profiler, const ze::Kernel& kernel,
                                    const Range& local) {
    const auto groups_along = [&](std::size_t axis) {
      return static_cast<std::uint32_t>(launch_.shape.global[axis] / local[axis]);
    };
    const ze_group_count_t groups{groups_along(0), groups_along(1), groups_along(2)};
    OCLZE_TRY(ze::set_group_size(kernel, local));
    auto span = OCLZE_TRY(ze::start(profiler, list_, launch_.kernel));
    OCLZE_TRY(OCLZE_ZE_CALL(level_zero(), zeCommandListAppendLaunchCooperativeKernel, list_, kernel,
                            &groups, nullptr, 0, nullptr));
    return ze::stop(profiler, list_, std::move(span));
  }

  const capture::Launch& launch_;
  ze_device_handle_t handle_;
  ze::Context context_;
  std::vector<ZeMemory> memory_;
  std::map<std::uint32_t, ze::Owned<ze_sampler_handle_t>> samplers_;
  ze::Stream list_;
};

}  // namespace

Result<std::unique_ptr<Rig>> open_ze_rig(const capture::Launch& launch, std::size_t position) {
  ze_device_handle_t device =
      OCLZE_TRY(ze::find_devices(DeviceType::any, VendorFilter::any)).devices.at(position);
  auto context = OCLZE_TRY(ze::create_context(device));
  auto list = OCLZE_TRY(ze::create_stream(context, device));
  return std::unique_ptr<Rig>(
      std::make_unique<ZeRig>(launch, device, std::move(context), std::move(list)));
}

}  // namespace oclze::replay
