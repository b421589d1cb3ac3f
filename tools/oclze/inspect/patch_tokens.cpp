#include "inspect/patch_tokens.hpp"

#include "base/text.hpp"
#include "binary/intel.hpp"
#include "binary/reader.hpp"
#include "binary/scratch.hpp"
#include "inspect/formats.hpp"

namespace oclze::inspect {
namespace {

using patch_tokens::Tag;
using patch_tokens::Token;

Result<void> add_table(const Token& table, Anchors& anchors) {
  const auto entries = OCLZE_TRY(entries_of(table));
  for (const ByteView entry : entries) {
    const auto head = OCLZE_TRY(binary::read_at<patch_tokens::EntryHead>(entry, 0));
    const std::string_view name = as_text(entry).substr(sizeof head);
    if (table.tag == Tag::relocations) {
      anchors.add_relocation(head.offset, head.type, name.substr(0, name.find('\0')));
    } else if (head.is_symbol_in_code()) {
      anchors.add_symbol(head.offset, "");
    }
  }
  return {};
}

Result<void> describe(ByteView list, Kernel& kernel) {
  // A kernel that needs none of a kind of memory has no token for it.
  KernelResources& uses =
      kernel.resources = {.local_bytes = 0, .private_bytes = 0, .driver_spill_bytes = 0};
  bool private_is_per_item = false;
  std::uint32_t private_scratch = 0;
  const auto tokens = OCLZE_TRY(patch_tokens::read_tokens(list));
  for (const Token& token : tokens) {
    const ByteView body = token.body;
    const auto word = [&](std::size_t index) {
      return binary::read_at<std::uint32_t>(body, 4 * index);
    };
    switch (token.tag) {
      case Tag::local_surface: uses.local_bytes = OCLZE_TRY(word(1)); break;
      case Tag::scratch: uses.driver_spill_bytes = OCLZE_TRY(word(1)); break;
      case Tag::private_scratch: private_scratch = OCLZE_TRY(word(1)); break;
      case Tag::symbols:
      case Tag::relocations: OCLZE_TRY(add_table(token, kernel.anchors)); break;
      case Tag::thread_payload:
        for (std::size_t i = 0; i < patch_tokens::thread_start_words; ++i) {
          kernel.anchors.add_thread_start(
              word(patch_tokens::first_thread_start_word + i).value_or(0), thread_start_keys[i]);
        }
        break;
      case Tag::free_registers:
      case Tag::instrumentation: break;
      case Tag::private_surface:
        uses.private_bytes = OCLZE_TRY(word(3));
        private_is_per_item = word(4).value_or(0) != 0;
        break;
      case Tag::execution_environment: {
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

Result<std::vector<Token>> patch_tokens::read_tokens(ByteView list) {
  std::vector<Token> tokens;
  for (std::uint64_t offset = 0; offset < list.size();) {
    const auto header = OCLZE_TRY(binary::read_at<TokenHeader>(list, offset));
    const ByteView body =
        OCLZE_TRY(binary::slice(list, offset + sizeof header, header.size - sizeof header));
    tokens.push_back({header.tag, body});
    offset += header.size;
  }
  return tokens;
}

Result<std::vector<ByteView>> patch_tokens::entries_of(const Token& table) {
  const auto count = OCLZE_TRY(binary::read_at<std::uint32_t>(table.body, 0));
  // The room for a name has grown from one compiler to the next.
  const std::size_t size = (table.body.size() - sizeof count) / std::max(count, 1U);
  if (count > 0 && size < sizeof(EntryHead) + sizeof(std::uint32_t))
    return make_error(ErrorKind::invalid_argument, "the binary is damaged: a table is too short");
  std::vector<ByteView> entries;
  entries.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    entries.emplace_back(table.body.data() + sizeof count + i * size, size);
  return entries;
}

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
