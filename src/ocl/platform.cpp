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
  cl_device_id device = OCLZE_TRY(any_device_of(cl, kernel));
  return platform_of(cl, device);
}

Result<cl_device_id> any_device_of(const Dispatch& cl, cl_kernel kernel) {
  cl_program program = OCLZE_TRY(info<cl_program>(cl, kernel, CL_KERNEL_PROGRAM));
  const auto devices = OCLZE_TRY(info<std::vector<cl_device_id>>(cl, program, CL_PROGRAM_DEVICES));
  if (devices.empty()) return make_error(ErrorKind::driver, "the kernel's program has no device");
  return devices.front();
}

}  // namespace oclze::ocl
