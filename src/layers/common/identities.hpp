#pragma once

#include <functional>
#include <span>

#include <oclze/device_info.hpp>

#include "base/includes.hpp"
#include "base/key.hpp"
#include "capture/launch.hpp"
#include "trace/site.hpp"

/// What tells programs and devices apart in a recording, for either API.
namespace oclze::recorder {

struct KnownInput : trace::Input {
  /// Has the code and the headers themselves, but only if a feature may need them.
  capture::Program kept;
  /// Says what of the input could not be kept.
  std::vector<std::string> missing;
};

using SharedInput = std::shared_ptr<const KnownInput>;

/// Reads the headers that a source includes. `given` are those passed with it.
SharedInput describe_input(const ProgramInput& input, std::span<const IncludedFile> given = {});

/// Describes a program that is linked from these parts. It skips null ones.
SharedInput describe_link(std::span<const SharedInput> parts, std::string_view options);

/// Describes one input, or several that one call links.
SharedInput describe_inputs(std::span<const ProgramInput> inputs);

/// Records what a build was given, once it has succeeded. `devices` hashes their handles.
void add_built(const SharedInput& input, Key devices, std::uint64_t start_ns);

/// Gives what `find` does for a kernel's spills, and calls it only once for each `variant`.
std::uint64_t spills_of(Key variant, const std::function<std::optional<std::uint64_t>()>& find);

/// `root` is the position of the device, or of its root. `part` numbers a sub-device from 1.
trace::DevicePlace place_of(const Result<DeviceInfo>& device, std::size_t root, std::size_t part);

}  // namespace oclze::recorder
