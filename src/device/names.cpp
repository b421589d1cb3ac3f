#include <fmt/format.h>

#include <oclze/device_info.hpp>
#include <oclze/reading.hpp>

namespace oclze {

std::string_view to_string(Api api) noexcept {
  return api == Api::opencl ? "opencl" : "level-zero";
}

std::string_view to_string(DeviceType type) noexcept {
  switch (type) {
    case DeviceType::gpu: return "gpu";
    case DeviceType::cpu: return "cpu";
    case DeviceType::accelerator: return "accelerator";
    case DeviceType::any: return "any";
    case DeviceType::other: break;
  }
  return "other";
}

std::string_view to_string(Absence absence) noexcept {
  switch (absence) {
    case Absence::unsupported: return "unsupported";
    case Absence::needs_permission: return "needs_permission";
    case Absence::device_lost: return "device_lost";
    case Absence::unknown: return "unknown";
    case Absence::no_interval: return "no_interval";
    case Absence::not_asked: return "not_asked";
    case Absence::failed: break;
  }
  return "failed";
}

std::string to_string(const Uuid& uuid) {
  const auto group = [&](int first, int last) {
    return fmt::join(uuid.bytes.begin() + first, uuid.bytes.begin() + last, "");
  };
  return fmt::format("{:02x}-{:02x}-{:02x}-{:02x}-{:02x}", group(0, 4), group(4, 6), group(6, 8),
                     group(8, 10), group(10, 16));
}

std::string to_string(const PciAddress& address) {
  return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", address.domain, address.bus, address.device,
                     address.function);
}

}  // namespace oclze
