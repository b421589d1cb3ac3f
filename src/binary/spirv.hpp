#pragma once

#include <cstdint>
#include <map>

#include <oclze/bytes.hpp>

namespace oclze::binary {

/// Maps the `SpecId` of each specialisation constant in a SPIR-V module to the size of its value in
/// bytes. Of a damaged module, it gives those that come before the damage.
std::map<std::uint32_t, std::uint32_t> specialization_sizes(ByteView module);

}  // namespace oclze::binary
