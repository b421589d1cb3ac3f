#include "assemble/assemble.hpp"

#include <algorithm>
#include <deque>

#include "assemble/checks.hpp"
#include "assemble/writers.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "binary/intel.hpp"
#include "inspect/isa.hpp"

namespace oclze::assemble {
namespace {

Result<Code> code_of(ByteView bytes, const inspect::Platform& platform) {
  Code code{std::string(as_text(bytes).substr(0, inspect::summarize_isa(bytes).code_bytes))};
  if (!code.bytes.empty())
    code.listing = OCLZE_TRY(isa::disassemble(code.bytes, platform.generation()));
  return code;
}

/// iga64 shows neither reserved bits nor some unused fields, which the compiler sets on Gen9. Gives
/// each instruction that the user has left alone its old bits again.
Result<void> restore_hidden_bits(const inspect::Platform& platform, const Code& before,
                                 Code& after) {
  std::string text;
  for (const isa::Instruction& instruction : before.listing.instructions) {
    for (const std::string& label : instruction.labels) text += label + ":\n";
    text += instruction.text + '\n';
  }
  for (const std::string& label : before.listing.end_labels) text += label + ":\n";
  const std::string again =
      OCLZE_TRY(isa::assemble(text, platform.generation(), "the kernel's own code"));
  if (inspect::summarize_isa(again).code_bytes != before.bytes.size()) return {};
  const auto bytes_of = [](const Code& code, const std::string& bytes, std::size_t i) {
    return bytes.substr(code.offset_of(i), code.offset_of(i + 1) - code.offset_of(i));
  };
  // Instructions that look alike get their bits in the order that they had.
  std::map<std::string, std::deque<std::string>> originals;
  for (std::size_t i = 0; i < before.listing.instructions.size(); ++i)
    originals[bytes_of(before, again, i)].push_back(bytes_of(before, before.bytes, i));
  for (std::size_t i = 0; i < after.listing.instructions.size(); ++i) {
    const auto found = originals.find(bytes_of(after, after.bytes, i));
    if (found == originals.end() || found->second.empty()) continue;
    after.bytes.replace(after.offset_of(i), found->first.size(), found->second.front());
    found->second.pop_front();
  }
  return {};
}

/// Leaves out the `illegal` instructions with which iga64 shows the padding at the end.
void drop_padding(AsmFile& file, std::size_t assembled) {
  const auto words = split(file.code, " \t\n");
  auto word = words.rbegin();
  for (; file.lines.size() > assembled && word != words.rend(); ++word) {
    if (*word == "illegal") file.lines.pop_back();
    if (*word != "illegal" && !word->ends_with(':')) break;
  }
}

}  // namespace

Result<const inspect::Kernel*> the_one_of(const inspect::Kernels& kernels) {
  if (kernels.empty()) return make_error(ErrorKind::invalid_argument, "it has no kernels");
  const inspect::Kernel& first = kernels.front();
  std::vector<std::string> titles;
  for (const inspect::Kernel& kernel : kernels) {
    if (kernel.symbol != first.symbol || kernel.binary != first.binary || titles.empty())
      titles.push_back(title_of(kernel) + (kernel.build ? " in build " + *kernel.build : ""));
  }
  if (titles.size() > 1) {
    const std::size_t count = titles.size();
    titles.resize(std::min<std::size_t>(count, 5));
    return make_error(ErrorKind::invalid_argument,
                      "{} kernels fit, such as {}; choose one with --kernel, with --target, or by "
                      "its build's folder",
                      count, join(titles, ", "));
  }
  if (first.binary && first.platform != nullptr) return &first;
  return make_error(ErrorKind::invalid_argument,
                    "{} is in no zebin or patch-token binary of a known GPU", title_of(first));
}

Result<Assembled> assemble(const inspect::Kernel& kernel, const std::string& file_name,
                           std::string_view text) {
  const inspect::Platform& platform = *kernel.platform;
  // A dump's own copy of the code has been patched by the driver.
  const auto in_binary = OCLZE_TRY(binary::find_isa(*kernel.binary));
  const Code before = OCLZE_TRY(code_of(in_binary.at(kernel.symbol), platform));

  AsmFile file = OCLZE_TRY(read_asm_file(file_name, text, kernel.symbol));
  const std::string bytes = OCLZE_TRY(isa::assemble(file.code, platform.generation(), file_name));
  Code after = OCLZE_TRY(code_of(bytes, platform));
  OCLZE_TRY(restore_hidden_bits(platform, before, after));
  const std::size_t count = after.listing.instructions.size();
  drop_padding(file, count);
  if (file.lines.size() != count) {
    return make_error(ErrorKind::invalid_argument,
                      "{} has {} instructions on {} lines; give each a line of its own", file_name,
                      count, file.lines.size());
  }
  OCLZE_TRY(check_code(kernel, before.listing, after.listing, file));
  const Placement placement = OCLZE_TRY(place_anchors(kernel.anchors, before, after, file));
  const auto write = binary::is_zebin(*kernel.binary) ? write_zebin : write_patch_tokens;
  std::string written = OCLZE_TRY(write(*kernel.binary, kernel.symbol, placement));
  return Assembled{std::move(written), count, placement.notes};
}

}  // namespace oclze::assemble
