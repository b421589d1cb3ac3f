#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <string>

#include <oclze/discovery.hpp>
#include <oclze/launch_shape.hpp>

#include "base/hash.hpp"
#include "base/program_input.hpp"
#include "trace/format.hpp"

namespace oclze::trace {

constexpr bool runs_on_queue(Activity activity) { return activity <= Activity::other_command; }

/// What a kernel's program was built from. With the name and the device, it makes a variant.
struct Input {
  InputKind kind{};
  /// Hashes the source with its headers, or the SPIR-V or binary.
  std::uint64_t code = 0;
  std::string options;
  /// The specialisation constants, as words such as "constant3=10".
  std::string constants;
  std::uint64_t hash = Hasher().add_number(code).add(options).add(constants).value();
};

/// Gives a variant's sixteen digits. `program` is the hash of its Input.
inline std::string variant_id(std::string_view kernel, std::uint64_t program,
                              std::string_view device) {
  return Hasher().add(kernel).add_number(program).add(device).hex();
}

/// Tells a device from the others of its model on one host.
struct DevicePlace {
  /// The device's position in its driver's list, in the top half. The bottom half is 0, or a
  /// sub-device's number from 1.
  std::uint32_t index = 0;
  /// Hashes the UUID or the PCI address, since a process may see only some of the devices.
  std::uint64_t address = 0;

  auto operator<=>(const DevicePlace&) const = default;
};

/// What a command is and where it ran: all that is not its times or its size.
struct Site {
  Activity activity{};
  Api api{};
  std::string name;
  std::string device;
  /// Identifies a queue or an immediate list within its process.
  std::uint64_t queue = 0;
  Direction direction{};
  std::optional<LaunchShape> shape;
  std::optional<std::uint32_t> simd_width;
  /// The id of the build in the recording's dump.
  std::optional<std::uint64_t> program;
  /// If set, this is one tile's share of a launch that also has a record of its own.
  std::optional<std::uint32_t> tile;
  /// Null except for a kernel whose build was seen.
  std::shared_ptr<const Input> input;
  DevicePlace place;
  /// True if the queue runs one command at a time.
  bool in_order = false;
  /// The host's functions that launched a kernel here, if they were asked for.
  std::string caller;
  /// Counts the cores over which a kernel's device spreads work-groups, or is 0.
  std::uint32_t cores = 0;
  /// The registers that a kernel is known to spill.
  std::uint64_t spill_bytes = 0;
};

}  // namespace oclze::trace
