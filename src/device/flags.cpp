#include "device/flags.hpp"

#include <fmt/core.h>

namespace oclze {

std::vector<std::string> flag_names(std::uint64_t flags, std::initializer_list<const char*> names) {
  std::vector<std::string> set;
  for (std::size_t bit = 0; flags != 0; ++bit, flags >>= 1) {
    if ((flags & 1) == 0) continue;
    set.push_back(bit < names.size() ? names.begin()[bit] : fmt::format("bit_{}", bit));
  }
  return set;
}

}  // namespace oclze
