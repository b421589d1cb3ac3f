#include "base/random_name.hpp"
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include <fmt/core.h>

namespace oclze {

std::string random_name() {
  // With std::random_device, the portable archive would need glibc 2.36.
  std::array<std::uint64_t, 2> bits{};
  if (getentropy(bits.data(), sizeof bits) != 0) {
    throw std::system_error(errno, std::generic_category(), "getentropy");
  }
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

}  // namespace oclze
