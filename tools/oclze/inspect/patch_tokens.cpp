// Intel's older format, which describes each kernel with a list of tagged structures.
#include "binary/intel.hpp"
#include "binary/reader.hpp"
#include "binary/scratch.hpp"
#include "inspect/formats.hpp"

namespace oclze::inspect {
namespace {

enum class Token : std::uint32_t {
  local_surface = 15,
  scratch = 18,
  execution_environment = 23,
  private_surface = 38,
  private_scratch = 55,
};

struct TokenHeader {
  Token token;
  std::uint32_t size;
};

Result<void> describe(ByteView list, Kernel& kernel) {
  // A kernel that needs none of a kind of memory has no token for it.
  KernelResources& uses =
      kernel.resources = {.local_bytes = 0, .private_bytes = 0, .driver_spill_bytes = 0};
  bool private_is_per_item = false;
  std::uint32_t private_scratch = 0;
  for (std::uint64_t offset = 0; offset < list.size();) {
    const auto header = OCLZE_TRY(binary::read_at<TokenHeader>(list, offset));
    const ByteView body =
        OCLZE_TRY(binary::slice(list, offset + sizeof header, header.size - sizeof header));
    offset += header.size;
    const auto word = [&](std::size_t index) {
      return binary::read_at<std::uint32_t>(body, 4 * index);
    };
    switch (header.token) {
      case Token::local_surface: uses.local_bytes = OCLZE_TRY(word(1)); break;
      case Token::scratch: uses.driver_spill_bytes = OCLZE_TRY(word(1)); break;
      case Token::private_scratch: private_scratch = OCLZE_TRY(word(1)); break;
      case Token::private_surface:
        uses.private_bytes = OCLZE_TRY(word(3));
        private_is_per_item = word(4).value_or(0) != 0;
        break;
      case Token::execution_environment: {
        const auto [x, y, z, simd] =
            OCLZE_TRY(binary::read_at<std::array<std::uint32_t, 4>>(body, 0));
        uses.simd_width = simd;
        if (x != 0) kernel.group_size = std::uint64_t{x} * y * z;
        if (const auto registers = word(20).value_or(0); registers != 0) uses.registers = registers;
        break;
      }
    }
  }
  if (private_is_per_item) *uses.private_bytes *= uses.simd_width.value_or(1);
  if (private_scratch > 0) uses.private_bytes = private_scratch;
  binary::settle_scratch(uses, kernel.isa, false);
  return {};
}

}  // namespace

Result<Kernels> read_patch_tokens(ByteView file) {
  const auto program = OCLZE_TRY(binary::read_patch_tokens(file));
  Kernels kernels;
  for (const auto& entry : program.kernels) {
    Kernel& kernel = kernels.emplace_back(Kernel{std::string(entry.name)});
    kernel.set_platform(platform_of_core(program.core_family));
    kernel.set_isa(entry.code);
    OCLZE_TRY(describe(entry.tokens, kernel));
  }
  return kernels;
}

}  // namespace oclze::inspect
