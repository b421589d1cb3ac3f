#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ocl/loader.hpp"

namespace oclze::ocl {

struct Version {
  unsigned major = 0;
  unsigned minor = 0;

  bool at_least(const Version& other) const {
    return major != other.major ? major > other.major : minor >= other.minor;
  }
};

/// The first "major.minor" in a text such as "OpenCL 3.0 NEO" or "SPIR-V_1.2".
std::optional<Version> parse_version(std::string_view text);

/// Loaders forward a call blindly, so one that is newer than the platform jumps through an empty
/// slot of the driver's table. Check `version` before any call that OpenCL 1.2 does not have.
struct Platform {
  cl_platform_id id = nullptr;
  Version version;

  /// Null if the platform has no such extension function.
  template <class Function>
  Function extension(const Dispatch& cl, const char* name) const {
    return reinterpret_cast<Function>(cl.clGetExtensionFunctionAddressForPlatform(id, name));
  }
};

Result<Platform> platform_of(const Dispatch& cl, cl_device_id device);
Result<Platform> platform_of(const Dispatch& cl, cl_kernel kernel);

/// Not by way of the program: Intel's CPU runtime disowns one that its creator has released.
Result<std::vector<cl_device_id>> context_devices(const Dispatch& cl, cl_kernel kernel);

}  // namespace oclze::ocl
