#include <elf.h>

#include "base/error.hpp"
#include "base/kernel_names.hpp"
#include "base/text.hpp"
#include "binary/intel.hpp"
#include "inspect/formats.hpp"

namespace oclze::inspect {
namespace {

bool is_intel_binary(std::string_view bytes) {
  return bytes.starts_with(ELFMAG) || bytes.starts_with(binary::patch_token_magic);
}

}  // namespace

bool is_binary(ByteView file) {
  const std::string_view bytes = as_text(file);
  return is_intel_binary(bytes) || bytes.starts_with(archive_magic) || is_ptx(bytes);
}

Result<Kernels> read_binary(ByteView file) {
  const std::string_view bytes = as_text(file);
  if (bytes.starts_with(archive_magic)) return read_archive(bytes);
  if (!is_intel_binary(bytes)) return read_ptx(bytes);
  Kernels kernels = OCLZE_TRY(binary::is_zebin(file) ? read_zebin(file) : read_patch_tokens(file));
  std::erase_if(kernels, [](const Kernel& kernel) { return kernel.symbol == shared_code_kernel; });
  const auto shared = std::make_shared<const std::string>(bytes);
  for (Kernel& kernel : kernels) kernel.binary = shared;
  return kernels;
}

}  // namespace oclze::inspect
