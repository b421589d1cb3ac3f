#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/result.hpp>

namespace oclze::binary {

/// Intel's current format. The one before it is a list of "patch tokens" inside an ELF wrapper.
bool is_zebin(ByteView program);

inline constexpr std::string_view patch_token_magic = "CTNI";

/// Views into a binary of the older format.
struct PatchTokenProgram {
  struct Kernel {
    std::string_view name;
    ByteView code;
    ByteView tokens;
  };

  std::uint32_t core_family = 0;
  std::vector<Kernel> kernels;
};

/// With or without its wrapper.
Result<PatchTokenProgram> read_patch_tokens(ByteView program);

using IsaByKernel = std::map<std::string, ByteView, std::less<>>;

/// Finds each kernel's bare machine code in a program binary of either format.
Result<IsaByKernel> find_isa(ByteView program);

}  // namespace oclze::binary
