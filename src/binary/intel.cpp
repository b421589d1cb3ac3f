#include "binary/intel.hpp"

#include "base/text.hpp"
#include "binary/elf.hpp"
#include "binary/reader.hpp"

namespace oclze::binary {
namespace {

constexpr std::uint16_t zebin_executable = 0xFF12;

struct ProgramHeader {
  std::uint32_t magic, version, device, pointer_size, kernel_count, stepping, patch_list_size;
};

bool has_zebin_type(const Elf& elf) { return elf.type == ET_REL || elf.type == zebin_executable; }

IsaByKernel from_zebin(const Elf& elf) {
  constexpr std::string_view prefix = ".text.";
  IsaByKernel found;
  for (const Section& section : elf.sections) {
    if (section.name.starts_with(prefix))
      found.emplace(section.name.substr(prefix.size()), section.bytes);
  }
  return found;
}

Result<PatchTokenProgram> from_patch_tokens(ByteView bytes) {
  const auto program = OCLZE_TRY(read_at<ProgramHeader>(bytes, 0));
  std::uint64_t offset = sizeof program + program.patch_list_size;
  PatchTokenProgram found{program.device, {}, bytes};
  for (std::uint32_t i = 0; i < program.kernel_count; ++i) {
    const auto kernel = OCLZE_TRY(read_at<PatchTokenHeader>(bytes, offset));
    const std::uint64_t start = offset;
    offset += sizeof kernel;
    const auto name = as_text(OCLZE_TRY(slice(bytes, offset, kernel.name_size)));
    offset += kernel.name_size;
    const auto code = OCLZE_TRY(slice(bytes, offset, kernel.code_size));
    offset += kernel.code_size;
    for (const std::uint32_t size : kernel.heap_sizes) offset += size;
    const auto tokens = OCLZE_TRY(slice(bytes, offset, kernel.patch_list_size));
    offset += kernel.patch_list_size;
    found.kernels.push_back(
        {name.substr(0, name.find('\0')), code, tokens, {bytes.data() + start, offset - start}});
  }
  return found;
}

}  // namespace

bool is_zebin(ByteView program) {
  const auto elf = read_elf(program);
  return elf && has_zebin_type(*elf);
}

Result<PatchTokenProgram> read_patch_tokens(ByteView program) {
  if (as_text(program).starts_with(patch_token_magic)) return from_patch_tokens(program);
  const Elf elf = OCLZE_TRY(read_elf(program));
  for (const Section& section : elf.sections) {
    if (section.header.sh_type == device_binary_section &&
        as_text(section.bytes).starts_with(patch_token_magic)) {
      return from_patch_tokens(section.bytes);
    }
  }
  return make_error(ErrorKind::unsupported, "the binary holds no Intel GPU code");
}

Result<IsaByKernel> find_isa(ByteView program) {
  if (const auto elf = read_elf(program); elf && has_zebin_type(*elf)) return from_zebin(*elf);
  const auto old = OCLZE_TRY(read_patch_tokens(program));
  IsaByKernel found;
  for (const auto& kernel : old.kernels) found.emplace(kernel.name, kernel.code);
  return found;
}

}  // namespace oclze::binary
