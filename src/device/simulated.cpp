#include "device/simulated.hpp"

#include <cstdlib>

#include "base/settings.hpp"

namespace oclze {
namespace {

/// New drivers take a key with a prefix too. Like them, this reads the leading digits.
long debug_key(const std::string& name) {
  auto value = read_environment(("NEO_" + name).c_str());
  if (!value) value = read_environment(name.c_str());
  return value ? std::strtol(value->c_str(), nullptr, 10) : 0;
}

}  // namespace

bool intel_gpu_is_simulated() {
  // 0 is hardware, and 3 is hardware with a capture file.
  const long receiver = debug_key("SetCommandStreamReceiver");
  return debug_key("NEOReadDebugKeys") != 0 && receiver > 0 && receiver != 3;
}

}  // namespace oclze
