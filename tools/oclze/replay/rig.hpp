#pragma once

#include <memory>

#include <oclze/device_info.hpp>
#include <oclze/kernel_info.hpp>

#include "capture/launch.hpp"

namespace oclze::replay {

/// A kernel that a rig has built.
struct Kernel {
  Kernel() = default;
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  std::vector<ArgumentInfo> arguments;
  /// Says for each argument whether it is declared as one that the kernel only reads.
  std::vector<bool> is_constant;
  KernelResources resources;
  std::optional<Range> required_local;
};

/// A launch's memory on one device, through either API. Each call waits for its work. The launch
/// must outlive the rig, and the rig its kernels.
class Rig {
 public:
  Rig() = default;
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;
  virtual ~Rig() = default;

  virtual Result<std::unique_ptr<Kernel>> build(const BuildRecipe& recipe,
                                                const std::string& name) = 0;
  /// Adds the figures that take another compilation.
  virtual void add_slow_figures(Kernel& /*kernel*/) {}
  /// Gives no bytes if the driver has none to give.
  virtual Bytes binary_of(Kernel& kernel) = 0;

  /// Makes the launch's next memory, with `spare` bytes after it. Gives its address, or 0 if it has
  /// none. An image has no spare bytes, and is only copied whole.
  virtual Result<std::uint64_t> add_memory(const capture::Memory& memory, std::size_t spare) = 0;
  virtual Result<void> write(std::size_t memory, std::size_t offset, ByteView contents) = 0;
  virtual Result<std::string> read(std::size_t memory, std::size_t offset, std::size_t size) = 0;

  /// Gives the launch's time, or nothing on a simulated GPU.
  virtual Result<std::optional<std::uint64_t>> launch(
      Kernel& kernel, const std::vector<capture::Argument>& arguments,
      const std::optional<Range>& local) = 0;

  DeviceInfo device;
};

/// `position` is among all of the API's devices. With `only_buffers`, SVM and USM become buffers.
Result<std::unique_ptr<Rig>> open_ocl_rig(const capture::Launch& launch, std::size_t position,
                                          bool only_buffers);
Result<std::unique_ptr<Rig>> open_ze_rig(const capture::Launch& launch, std::size_t position);

/// Opens the device with this number in 'oclze devices'. Without a number, it takes the one that
/// the launch was captured on, or else the nearest that can build its program.
Result<std::unique_ptr<Rig>> open_rig(const capture::Launch& launch,
                                      std::optional<std::size_t> number, bool only_buffers);

}  // namespace oclze::replay
