#pragma once

// Decides which launches are captured. Everything here is thread-safe.

#include <oclze/launch_shape.hpp>

#include "layers/common/identities.hpp"

namespace oclze::recorder::captures {

/// Says whether the environment asks for any capture.
bool are_wanted();

/// Notes in the recording what was asked for, or why that cannot be understood.
void announce();

struct Launched {
  std::string kernel;
  /// Is null if the build was not seen.
  SharedInput input;
  const void* device = nullptr;
  LaunchShape shape{1};
};

/// Says whether any request names this kernel.
bool is_named(const std::string& kernel);

/// Counts a launch. Gives its number if it is to be captured. No launch counts during a pause.
std::optional<std::uint64_t> count(const Launched& launch);

/// Takes the count of a launch back, since the driver has refused it.
void uncount(const Launched& launch);

/// Says whether a launch may yet be captured, if `ahead` of its like are certain to come first.
bool may_be_wanted(const Launched& launch, std::uint64_t ahead);

/// Is equal for launches that every request counts together.
Key key_of(const Launched& launch);

}  // namespace oclze::recorder::captures
