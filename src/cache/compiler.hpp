#pragma once

#include <string>
#include <vector>

#include <oclze/device_info.hpp>

#include "base/files.hpp"

namespace oclze::cache {

/// What turns an input into a binary: a driver, for one device.
struct Compiler {
  DeviceInfo device;
  /// The driver's shared library. Empty if it is not known.
  fs::path library;
  /// Whether asking for a binary can take longer than the build did.
  bool binaries_are_slow = false;
};

/// Facts that are the same in every run, and differ where the binary might. Two cards of one model
/// have the same.
std::vector<std::string> identity_of(const Compiler& compiler);

/// The environment variables by which a driver may change what it compiles: NAME=VALUE, sorted.
std::vector<std::string> compiler_variables();

/// The loaded library that holds this address, or whose file name starts so. Empty if none does.
fs::path library_at(const void* address);
fs::path library_named(std::string_view prefix);

}  // namespace oclze::cache
