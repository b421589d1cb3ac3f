#pragma once

#include <chrono>
#include <map>

#include "base/files.hpp"
#include "capture/launch.hpp"
#include "replay/elements.hpp"

namespace oclze::replay {

/// A capture with its files loaded.
struct Capture {
  fs::path folder;
  capture::Launch launch;
};

/// Says where and how a capture is replayed.
struct Setup {
  /// A number in 'oclze devices'.
  std::optional<std::uint32_t> device;
  std::optional<double> tolerance;
  /// Has the types by which to compare arguments, by their names or numbers.
  std::map<std::string, ElementType> types;
  /// The time that one launch may take.
  std::optional<std::uint32_t> timeout_s;
  /// The environment simulates a GPU of the user's choice.
  bool is_simulating = false;

  std::optional<std::chrono::seconds> timeout() const {
    return timeout_s ? std::optional(std::chrono::seconds(*timeout_s)) : std::nullopt;
  }
};

}  // namespace oclze::replay
