// The compiler describes each image with a structure of pointers, which the program registers with
// the runtime as it starts. Only that structure has an image's options, and its size if it is
// compressed.
#include "sycl/images.hpp"
#include <zstd.h>

#include "base/text.hpp"
#include "binary/reader.hpp"
#include "sycl/addresses.hpp"

namespace oclze::sycl {
namespace {

constexpr std::uint64_t pointer_size = 8;

struct DescriptorHead {
  std::uint16_t version;
  std::uint8_t offload_kind;
  std::uint8_t format;
  std::uint32_t padding;

  bool is_plausible() const {
    constexpr std::uint8_t kind_of_sycl = 4;
    return version >= 1 && version <= 16 && offload_kind == kind_of_sycl && format <= 8 &&
           padding == 0;
  }
};

/// Gives the addresses of the items in an array, whose start and end are at `pointers`.
Result<std::vector<std::uint64_t>> items_of(const Addresses& memory, std::uint64_t pointers,
                                            std::uint64_t item_size) {
  const std::uint64_t first = OCLZE_TRY(memory.word(pointers));
  const std::uint64_t end = OCLZE_TRY(memory.word(pointers + pointer_size));
  std::vector<std::uint64_t> items;
  if (first == end) return items;
  const std::size_t count = OCLZE_TRY(memory.bytes(first, end)).size() / item_size;
  items.reserve(count);
  for (std::size_t i = 0; i < count; ++i) items.push_back(first + i * item_size);
  return items;
}

/// A set has a name and an array of properties. A property has a name, a pointer, a type and a
/// value.
Result<void> read_properties(const Addresses& memory, std::uint64_t pointers, Image& image) {
  const auto sets = OCLZE_TRY(items_of(memory, pointers, 3 * pointer_size));
  for (const std::uint64_t set : sets) {
    if (OCLZE_TRY(memory.text_behind(set)) != "SYCL/misc properties") continue;
    const auto properties = OCLZE_TRY(items_of(memory, set + pointer_size, 4 * pointer_size));
    for (const std::uint64_t property : properties) {
      const std::string_view name = OCLZE_TRY(memory.text_behind(property));
      const std::uint64_t value = OCLZE_TRY(memory.word(property + 3 * pointer_size));
      image.properties[name] = static_cast<std::uint32_t>(value);
    }
    break;
  }
  return {};
}

Result<Image> read_image(const Addresses& memory, std::uint64_t address, std::uint16_t version) {
  constexpr std::uint16_t newest_version = 3;
  if (version > newest_version) {
    return make_error(ErrorKind::unsupported,
                      "it describes its SYCL images in version {}, and this oclze knows up to {}",
                      version, newest_version);
  }
  const auto member = [&](std::uint64_t index) { return address + index * pointer_size; };
  Image image;
  image.target = OCLZE_TRY(memory.text_behind(member(1)));
  image.compile_options = OCLZE_TRY(memory.text_behind(member(2)));
  image.link_options = OCLZE_TRY(memory.text_behind(member(3)));
  // Before version 3, two pointers to a manifest come first. The kernels' names follow the code.
  const std::uint64_t code = version < 3 ? 6 : 4;
  const std::uint64_t first = OCLZE_TRY(memory.word(member(code)));
  const std::uint64_t end = OCLZE_TRY(memory.word(member(code + 1)));
  image.stored = OCLZE_TRY(memory.bytes(first, end));
  OCLZE_TRY(read_properties(memory, member(code + 4), image));
  return image;
}

bool is_target(std::string_view text) {
  return text.starts_with("spir") || text.starts_with("nvptx") || text.starts_with("amdgcn") ||
         text.starts_with("llvm_") || text == "native_cpu";
}

}  // namespace

Result<std::string> Image::unpack(std::size_t limit) const {
  const bool is_compressed = as_text(stored).starts_with("\x28\xB5\x2F\xFD");
  const auto size =
      is_compressed ? ZSTD_getFrameContentSize(stored.data(), stored.size()) : stored.size();
  if (size > limit) {
    return make_error(ErrorKind::invalid_argument, "it is damaged, or larger than {} bytes", limit);
  }
  if (!is_compressed) return std::string(as_text(stored));
  std::string code(size, '\0');
  const std::size_t result = ZSTD_decompress(code.data(), size, stored.data(), stored.size());
  if (ZSTD_isError(result) == 0) return code;
  return make_error(ErrorKind::invalid_argument, "its compressed code is damaged: {}",
                    ZSTD_getErrorName(result));
}

bool is_host_file(ByteView file) {
  const auto machine =
      binary::read_at<std::uint16_t>(file, offsetof(Elf64_Ehdr, e_machine)).value_or(EM_NONE);
  return as_text(file).starts_with(ELFMAG) && (machine == EM_X86_64 || machine == EM_AARCH64);
}

Result<std::vector<Image>> find_images(const binary::Elf& elf) {
  const Addresses memory = OCLZE_TRY(Addresses::of(elf));
  std::vector<Image> images;
  for (const auto& [start, contents] : memory.sections()) {
    for (std::uint64_t offset = 0; offset + pointer_size <= contents.size();
         offset += pointer_size) {
      DescriptorHead head{};
      std::memcpy(&head, contents.data() + offset, sizeof head);
      if (head.is_plausible() &&
          is_target(memory.text_behind(start + offset + pointer_size).value_or("")))
        images.push_back(OCLZE_TRY(read_image(memory, start + offset, head.version)));
    }
  }
  return images;
}

std::size_t count_listed_images(const binary::Elf& elf) {
  const binary::Section* index = elf.find(".tgtimg");
  return index != nullptr ? index->bytes.size() / (2 * pointer_size) : 0;
}

}  // namespace oclze::sycl
