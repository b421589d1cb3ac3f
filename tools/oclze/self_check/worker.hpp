#pragma once

#include <memory>
#include <span>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/discovery.hpp>
#include <oclze/result.hpp>

#include "base/error.hpp"

namespace oclze::self_check {

/// Runs the kernels of known_work.cl on one buffer, as a program would on its API.
class Worker {
 public:
  virtual ~Worker() = default;

  /// These two wait for what came before.
  virtual Result<void> write(std::span<const std::uint32_t> values) = 0;
  virtual Result<void> read(std::span<std::uint32_t> values) = 0;
  virtual Result<void> scale(std::uint32_t factor) = 0;
  /// Waits for the launch. Gives its time by the API's own event, with none of oclze's arithmetic.
  virtual Result<std::uint64_t> spin(std::uint32_t steps) = 0;
};

/// The number of values in the buffer.
inline constexpr std::size_t value_count = 4096;

/// Each builds from known_work.cl or its SPIR-V, or else from `binary` if that is not empty.
Result<std::unique_ptr<Worker>> open_ocl_worker(std::size_t position, ByteView binary = {});
Result<std::unique_ptr<Worker>> open_ze_worker(std::size_t position, ByteView binary = {});

/// What each of them builds from.
ByteView known_source();
ByteView known_spirv();

template <class FindDevices>
auto device_at(FindDevices find_devices, std::size_t position) -> Result<
    std::decay_t<decltype(find_devices(DeviceType::any, VendorFilter::any)->devices[0])>> {
  const auto found = OCLZE_TRY(find_devices(DeviceType::any, VendorFilter::any));
  if (position < found.devices.size()) return found.devices[position];
  return make_error(ErrorKind::driver, "the device is no longer listed");
}

}  // namespace oclze::self_check
