#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <oclze/device_info.hpp>

namespace oclze::test {

/// A driver to run the suite on, and what is known about it beforehand.
struct Driver {
  std::string name;
  std::vector<std::pair<const char*, const char*>> environment;
  DeviceType type = DeviceType::gpu;
  bool intel = true;
  bool executes = true;
  bool takes_spirv = true;
  /// Level Zero takes OpenCL C only on a new driver, and without the validation layer.
  bool ze_takes_source = false;
  /// How many root devices it is set up to show, and how many tiles each. Empty on real hardware.
  std::optional<std::size_t> roots;
  std::optional<std::size_t> tiles;

  /// For a simulated GPU.
  std::optional<Architecture> architecture;
  std::uint32_t eus = 0;
  /// What `iga64 -p` calls it.
  std::string iga_platform;

  bool intel_gpu() const { return intel && type == DeviceType::gpu; }
};

const std::vector<Driver>& known_drivers();

/// The one that this process tests.
Driver& driver();

}  // namespace oclze::test
