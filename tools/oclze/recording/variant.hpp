#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "trace/site.hpp"

namespace oclze::recording {

struct Device {
  /// The driver's name for it.
  std::string name;
  /// The name, and a number if the recording has several of that name.
  std::string label;
};

/// One kernel: a name, from one program's input, on one device.
struct Variant {
  /// Sixteen digits that are the same in every run, whatever the driver's version.
  std::string id;
  /// What tells it from the others of its name. It is empty if there are none.
  std::string label;
  /// The label of its device.
  std::string device;
  /// Null if the build was not seen, as in a recording of version 1.
  std::shared_ptr<const trace::Input> input;
  /// Without an input, the id in the dump is all that tells builds apart.
  std::optional<std::uint64_t> build;
  /// The host's functions that launched it, if they were recorded.
  std::set<std::string> callers;
};

}  // namespace oclze::recording
