#pragma once

#include <functional>
#include <map>
#include <string>

#include <oclze/bytes.hpp>
#include <oclze/result.hpp>

namespace oclze::binary {

/// Intel's current format. The one before it is a list of "patch tokens" inside an ELF wrapper.
bool is_zebin(ByteView program);

using IsaByKernel = std::map<std::string, ByteView, std::less<>>;

/// Finds each kernel's bare machine code in a program binary of either format.
Result<IsaByKernel> find_isa(ByteView program);

}  // namespace oclze::binary
