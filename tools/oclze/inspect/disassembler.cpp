#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "inspect/inspect.hpp"
#include "system/progress.hpp"

namespace oclze::inspect {
namespace {

/// Gives iga64's text, with a label or a mark at each of the anchors.
std::string text_with_anchors(const isa::Listing& listing, const Kernel& kernel) {
  std::multimap<std::uint64_t, std::size_t> relocations;
  for (std::size_t i = 0; i < kernel.anchors.relocations.size(); ++i)
    relocations.emplace(kernel.anchors.relocations[i].offset, i);
  const auto& code = listing.instructions;
  std::string text;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (const auto entry = kernel.anchors.entries.find(code[i].offset);
        entry != kernel.anchors.entries.end())
      text += entry->second.label + ":\n";
    for (const std::string& label : code[i].labels) text += label + ":\n";
    text += code[i].text;
    const std::uint64_t end = i + 1 < code.size() ? code[i + 1].offset : *kernel.code_bytes;
    for (auto each = relocations.lower_bound(code[i].offset);
         each != relocations.end() && each->first < end; ++each) {
      text += fmt::format(" {}{} {}", relocation_mark, each->second + 1,
                          printable(kernel.anchors.relocations[each->second].symbol));
    }
    text += '\n';
  }
  for (const std::string& label : listing.end_labels) text += label + ":\n";
  return text;
}

Result<void> disassemble_as(const Platform& platform, Kernel& kernel) {
  const auto listing =
      OCLZE_TRY(isa::disassemble({kernel.isa.data(), *kernel.code_bytes}, platform.generation()));
  kernel.assembly = text_with_anchors(listing, kernel);
  const bool has_no_spill =
      kernel.resources.spill_bytes == 0U && !(kernel.resources.stack_bytes > 0U);
  kernel.analysis = isa::analyse(listing, {platform.register_bytes, !has_no_spill});
  return {};
}

/// Bare ISA does not say what it is for, but few platforms can decode another's code.
Result<std::optional<std::string>> disassemble_as_any(Kernel& kernel) {
  std::vector<std::string_view> tried;
  std::vector<std::string> fitting;
  for (const Platform& platform : platforms()) {
    if (std::ranges::count(tried, platform.iga) > 0) continue;
    tried.push_back(platform.iga);
    Kernel trial = kernel;
    const auto done = disassemble_as(platform, fitting.empty() ? kernel : trial);
    if (!done && done.error().kind == ErrorKind::system) return done.error();
    if (done) fitting.emplace_back(platform.name);
  }
  if (fitting.empty()) {
    return make_error(ErrorKind::invalid_argument,
                      "it fits no GPU that this iga64 knows; --target names one, and a newer iga64 "
                      "is in libigc2-tools");
  }
  if (fitting.size() > 1) {
    return fmt::format(
        "the code decodes as that of {}; it is shown as the first, unless --target names another",
        join(fitting, ", "));
  }
  kernel.set_platform(platform_named(fitting[0]));
  return std::nullopt;
}

}  // namespace

Result<std::optional<std::string>> disassemble(Kernel& kernel) {
  if (kernel.assembly) return std::nullopt;
  if (kernel.isa.empty()) {
    return make_error(ErrorKind::unsupported, "there is no code to show for {}",
                      kernel.target.value_or("kernels that were not dumped"));
  }
  if (kernel.platform == nullptr) return disassemble_as_any(kernel);
  OCLZE_TRY(disassemble_as(*kernel.platform, kernel));
  return std::nullopt;
}

std::vector<std::string> disassemble(const std::vector<Kernel*>& kernels) {
  std::vector<std::optional<std::string>> said(kernels.size());
  system::work_through(kernels.size(), "disassembled", "kernels", [&](std::size_t i) {
    const auto done = disassemble(*kernels[i]);
    said[i] = done ? *done
              : done.error().kind == ErrorKind::invalid_argument
                  ? fmt::format("'{}': {}", kernels[i]->symbol, done.error().message)
                  : done.error().message;
  });
  std::vector<std::string> notes;
  for (auto& note : said) {
    if (note) notes.push_back(*std::move(note));
  }
  return notes;
}

void disassemble(Inspection& inspection) {
  std::vector<Kernel*> all;
  all.reserve(inspection.kernels.size());
  for (Kernel& kernel : inspection.kernels) all.push_back(&kernel);
  for (std::string& note : disassemble(all)) inspection.note(std::move(note));
}

}  // namespace oclze::inspect
