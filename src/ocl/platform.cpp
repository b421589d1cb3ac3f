#include "ocl/platform.hpp"

#include <algorithm>
#include <charconv>

#include "ocl/info.hpp"

namespace oclze::ocl {

std::optional<Version> parse_version(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
  const char* end = text.data() + text.size();
  Version version;
  const auto major = std::from_chars(text.data(), end, version.major);
  if (major.ec != std::errc() || major.ptr == end || *major.ptr != '.') return std::nullopt;
  if (std::from_chars(major.ptr + 1, end, version.minor).ec != std::errc()) return std::nullopt;
  return version;
}

Result<Platform> platform_of(const Dispatch& cl, cl_device_id device) {
  cl_platform_id id = OCLZE_TRY(info<cl_platform_id>(cl, device, CL_DEVICE_PLATFORM));
  const auto version = OCLZE_TRY(info<std::string>(cl, id, CL_PLATFORM_VERSION));
  return Platform{id, parse_version(version).value_or(Version{1, 2})};
}

Result<Platform> platform_of(const Dispatch& cl, cl_kernel kernel) {
  const auto devices = OCLZE_TRY(context_devices(cl, kernel));
  if (devices.empty()) return make_error(ErrorKind::driver, "the kernel's context has no device");
  return platform_of(cl, devices.front());
}

Result<std::vector<cl_device_id>> context_devices(const Dispatch& cl, cl_kernel kernel) {
  cl_context context = OCLZE_TRY(info<cl_context>(cl, kernel, CL_KERNEL_CONTEXT));
  return info<std::vector<cl_device_id>>(cl, context, CL_CONTEXT_DEVICES);
}

}  // namespace oclze::ocl
