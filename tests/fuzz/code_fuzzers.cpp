#include "code_fuzzers.hpp"

#include <cstdlib>

#include "assemble/checks.hpp"
#include "assemble/writers.hpp"
#include "binary/intel.hpp"
#include "inspect/formats.hpp"
#include "inspect/host_file.hpp"
#include "inspect/line_table.hpp"
#include "sycl/modules.hpp"
#include "sycl/options.hpp"

namespace oclze {
namespace {

/// Stands for the disassembly of code whose instructions all have 16 bytes.
assemble::Code plain_code(std::string bytes) {
  assemble::Code code{std::move(bytes)};
  for (std::uint64_t offset = 0; offset < code.bytes.size(); offset += 16)
    code.listing.instructions.push_back({offset});
  return code;
}

}  // namespace

void fuzz_assembly(std::string_view input) {
  const isa::Listing listing = isa::parse_listing(input);
  const isa::Analysis analysis = isa::analyse(listing, {});
  if (isa::total_of(analysis.mix) != listing.instructions.size()) std::abort();
  inspect::SourceTexts().add("k.cl", input);
  auto file = assemble::read_asm_file("k.asm", input, "k");
  if (!file) return;
  file->lines.resize(listing.instructions.size());
  static_cast<void>(
      assemble::check_code({.platform = inspect::platform_named("dg2")}, {}, listing, *file));
}

void fuzz_editing(std::string_view input) {
  static_cast<void>(inspect::read_line_tables(input));
  for (const inspect::Kernel& kernel : inspect::read_binary(input).value_or({})) {
    if (!kernel.binary || kernel.code_bytes == 0U) continue;
    const auto before = plain_code({kernel.isa.data(), kernel.isa.data() + *kernel.code_bytes});
    const auto after = plain_code(std::string(64, 'x') + before.bytes);
    const assemble::AsmFile file{.lines =
                                     std::vector<std::size_t>(after.listing.instructions.size())};
    const auto placement = assemble::place_anchors(kernel.anchors, before, after, file);
    const auto write =
        binary::is_zebin(*kernel.binary) ? assemble::write_zebin : assemble::write_patch_tokens;
    if (placement) static_cast<void>(write(*kernel.binary, kernel.symbol, *placement));
  }
}

void fuzz_host(std::string_view input) {
  inspect::Inspection inspection;
  if (inspect::is_host_code(input) && inspect::read_host_code(input, {}, inspection))
    inspect::inspection_text(inspection, {});
  if (const auto elf = binary::read_elf(input)) {
    for (const sycl::Image& image : sycl::find_images(*elf).value_or({}))
      sycl::build_options(image, true);
  }
  if (const auto module = sycl::interface_of(input)) {
    if (!sycl::interface_of(sycl::with_only(input, {}))->kernels.empty()) std::abort();
    sycl::Linker({&*module, &*module}).closure_of(0, true);
  }
}

}  // namespace oclze
