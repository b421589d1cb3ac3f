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

/// The types of the ELF sections that hold patch tokens, their debug data, and either format's
/// SPIR-V.
inline constexpr std::uint32_t device_binary_section = 0xFF000005;
inline constexpr std::uint32_t device_debug_section = 0xFF000008;
inline constexpr std::uint32_t spirv_section = 0xFF000009;

/// Starts a kernel in the older format. Its name, its code, three heaps and its tokens follow.
struct PatchTokenHeader {
  std::uint32_t checksum, hash[2];
  std::uint32_t name_size, patch_list_size, code_size, heap_sizes[3], unpadded_code_size;
};

/// Views into a binary of the older format.
struct PatchTokenProgram {
  struct Kernel {
    std::string_view name;
    ByteView code;
    ByteView tokens;
    /// All of the kernel, from its header to its last token.
    ByteView whole;
  };

  std::uint32_t core_family = 0;
  std::vector<Kernel> kernels;
  /// The program without its wrapper.
  ByteView whole;
};

/// With or without its wrapper.
Result<PatchTokenProgram> read_patch_tokens(ByteView program);

using IsaByKernel = std::map<std::string, ByteView, std::less<>>;

/// Finds each kernel's bare machine code in a program binary of either format.
Result<IsaByKernel> find_isa(ByteView program);

}  // namespace oclze::binary
