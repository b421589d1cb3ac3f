#include <algorithm>
#include <array>

#include "assemble/elf_writer.hpp"
#include "assemble/writers.hpp"
#include "base/text.hpp"
#include "binary/intel.hpp"
#include "binary/reader.hpp"
#include "inspect/patch_tokens.hpp"

namespace oclze::assemble {
namespace {

namespace tokens = inspect::patch_tokens;

/// The driver checks all that follows a kernel's header with this. It is Bob Jenkins' mix of 1996,
/// applied to each word.
std::uint32_t checksum_of(std::string_view bytes) {
  constexpr std::array shifts{13, 8, 13, 12, 16, 5, 3, 10, 15};
  std::array<std::uint32_t, 3> state{0x428a2f98, 0x71374491, 0xb5c0fbcf};
  for (std::size_t offset = 0; offset < bytes.size(); offset += 4) {
    state[0] ^= binary::read_at<std::uint32_t>(bytes, offset).value_or(0);
    for (std::size_t step = 0; step < shifts.size(); ++step) {
      const std::uint32_t last = state[(step + 2) % 3];
      std::uint32_t& own = state[step % 3];
      own -= state[(step + 1) % 3] + last;
      own ^= step % 3 == 1 ? last << shifts[step] : last >> shifts[step];
    }
  }
  return state[2];
}

std::uint32_t word_at(std::string_view bytes, std::size_t index) {
  return binary::read_at<std::uint32_t>(bytes, 4 * index).value_or(0);
}

/// Does nothing past the end, since older compilers write shorter tokens.
void set_word(std::string& bytes, std::size_t index, std::uint64_t value) {
  if (4 * (index + 1) <= bytes.size())
    bytes.replace(4 * index, 4, bytes_of(static_cast<std::uint32_t>(value)));
}

class TokenMover {
 public:
  explicit TokenMover(const Placement& placement) : placement_(placement) {}

  Result<std::string> moved_list(ByteView list) {
    std::string moved;
    const auto all = OCLZE_TRY(tokens::read_tokens(list));
    for (const tokens::Token& token : all) {
      if (token.tag == tokens::Tag::free_registers || token.tag == tokens::Tag::instrumentation)
        continue;
      const std::string body = OCLZE_TRY(moved_body(token));
      const auto size = static_cast<std::uint32_t>(sizeof(tokens::TokenHeader) + body.size());
      moved += bytes_of(tokens::TokenHeader{token.tag, size}) + body;
    }
    return moved;
  }

 private:
  Result<std::string> moved_body(const tokens::Token& token) {
    if (token.tag == tokens::Tag::symbols || token.tag == tokens::Tag::relocations)
      return moved_table(token);
    std::string body(as_text(token.body));
    if (token.tag != tokens::Tag::thread_payload) return body;
    for (std::size_t i = 0; i < tokens::thread_start_words; ++i) {
      const std::size_t word = tokens::first_thread_start_word + i;
      set_word(body, word, placement_.moved(word_at(body, word)));
    }
    return body;
  }

  Result<std::string> moved_table(const tokens::Token& table) {
    enum Word { offset_word = 1, size_word = 2 };
    std::string moved;
    std::uint32_t count = 0;
    const auto entries = OCLZE_TRY(entries_of(table));
    for (const ByteView old_entry : entries) {
      std::string entry(as_text(old_entry));
      const auto head = OCLZE_TRY(binary::read_at<tokens::EntryHead>(old_entry, 0));
      std::vector<std::uint64_t> offsets{head.offset};
      if (table.tag == tokens::Tag::relocations) {
        offsets = placement_.relocations.at(next_relocation_++);
      } else if (head.is_symbol_in_code()) {
        const std::uint64_t end =
            placement_.moved(std::uint64_t{head.offset} + word_at(entry, size_word));
        offsets = {placement_.moved(head.offset)};
        set_word(entry, size_word, end - std::min(end, offsets[0]));
      }
      for (const std::uint64_t offset : offsets) {
        set_word(entry, offset_word, offset);
        moved += entry;
        ++count;
      }
    }
    return bytes_of(count) + moved;
  }

  const Placement& placement_;
  std::size_t next_relocation_ = 0;
};

Result<std::string> written_kernel(const binary::PatchTokenProgram::Kernel& kernel,
                                   const Placement& placement) {
  auto header = OCLZE_TRY(binary::read_at<binary::PatchTokenHeader>(kernel.whole, 0));
  const std::string_view old_body = as_text(kernel.whole).substr(sizeof header);
  if (checksum_of(old_body) != header.checksum) {
    return make_error(ErrorKind::invalid_argument,
                      "the binary is damaged: '{}' does not match its checksum", kernel.name);
  }
  const std::string code = placement.padded_code();
  const std::string list = OCLZE_TRY(TokenMover(placement).moved_list(kernel.tokens));
  std::string body(old_body.substr(0, header.name_size));
  body.append(code).append(kernel.code.end(), kernel.tokens.begin()).append(list);
  header.checksum = checksum_of(body);
  header.code_size = static_cast<std::uint32_t>(code.size());
  header.unpadded_code_size = static_cast<std::uint32_t>(placement.code.size());
  header.patch_list_size = static_cast<std::uint32_t>(list.size());
  return bytes_of(header) + body;
}

}  // namespace

Result<std::string> write_patch_tokens(ByteView file, std::string_view kernel,
                                       const Placement& placement) {
  const auto program = OCLZE_TRY(binary::read_patch_tokens(file));
  const auto& own =
      *std::ranges::find(program.kernels, kernel, &binary::PatchTokenProgram::Kernel::name);
  const std::string replacement = OCLZE_TRY(written_kernel(own, placement));
  std::string written(as_text(program.whole));
  written.replace(static_cast<std::size_t>(own.whole.data() - program.whole.data()),
                  own.whole.size(), replacement);
  if (program.whole.data() == file.data()) return written;
  const auto elf = OCLZE_TRY(binary::read_elf(file));
  NewSections changed;
  for (std::size_t i = 0; i < elf.sections.size(); ++i) {
    if (elf.sections[i].header.sh_type == binary::device_binary_section &&
        elf.sections[i].bytes.data() == program.whole.data())
      changed[i] = written;
  }
  return write_elf(file, elf, changed);
}

}  // namespace oclze::assemble
