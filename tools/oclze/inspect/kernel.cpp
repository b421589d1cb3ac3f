#include "inspect/kernel.hpp"

#include <algorithm>
#include <iterator>

#include "base/add_once.hpp"
#include "base/text.hpp"
#include "binary/instruction.hpp"
#include "inspect/isa.hpp"
#include "names/shorten.hpp"
#include "recording/labels.hpp"

namespace oclze::inspect {

void Kernel::set_platform(const Platform* its_platform) {
  if (its_platform == nullptr) return;
  platform = its_platform;
  target = platform->name;
}

void Kernel::set_isa(ByteView code) {
  isa.assign(code.begin(), code.end());
  const IsaSummary summary = summarize_isa(code);
  code_bytes = summary.code_bytes;
  instructions = summary.instructions;
}

void Inspection::note(std::string text) { add_once(notes, std::move(text)); }

void Inspection::add(Kernels more) { std::ranges::move(more, std::back_inserter(kernels)); }

void shorten_names(std::initializer_list<Kernels*> lists) {
  std::set<std::string> symbols;
  for (const Kernels* kernels : lists) {
    for (const Kernel& kernel : *kernels) symbols.insert(kernel.symbol);
  }
  const ShortNames names(symbols);
  for (Kernels* kernels : lists) {
    for (Kernel& kernel : *kernels) kernel.short_name = names.of(kernel.symbol);
  }
}

void label_namesakes(Kernels& kernels) {
  std::vector<recording::Variant> variants(kernels.size());
  std::map<std::pair<std::string, std::optional<std::string>>, std::vector<recording::Variant*>>
      namesakes;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    const Kernel& kernel = kernels[i];
    variants[i] = {.id = kernel.build.value_or(std::to_string(i)),
                   .device = kernel.member.value_or(""),
                   .input = std::make_shared<trace::Input>(trace::Input{
                       InputKind::source, kernel.source.value_or(0), kernel.options.value_or("")})};
    namesakes[{kernel.symbol, kernel.target}].push_back(&variants[i]);
  }
  for (const auto& [key, group] : namesakes) recording::label_namesakes(group);
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    if (kernels[i].label.empty()) kernels[i].label = variants[i].label;
  }
}

std::string name_of(const Kernel& kernel) {
  const std::string& name = kernel.short_name.empty() ? kernel.symbol : kernel.short_name;
  return kernel.label.empty() ? name : name + " [" + kernel.label + ']';
}

std::string title_of(const Kernel& kernel) {
  return printable(name_of(kernel) + (kernel.target ? " on " + *kernel.target : ""));
}

bool have_same_code(const Kernel& a, const Kernel& b) {
  const auto comparable = [&](const Kernel& kernel) {
    Bytes code(kernel.isa.data(), kernel.isa.data() + kernel.code_bytes.value_or(0));
    const auto blank = [&](std::uint64_t offset, std::uint64_t size) {
      if (offset < code.size() && size <= code.size() - offset)
        std::fill_n(code.data() + offset, size, 0);
    };
    std::uint64_t end = 0;
    for (const binary::Instruction& it : binary::list_instructions(code).instructions) {
      end += it.is_compacted() || it.opcode() == 0 ? 8 : 16;
      const bool moves_number_to_null = it.opcode() == binary::xe_mov && !it.is_compacted() &&
                                        it.bits(46, 46) != 0 && it.bits(63, 50) == 0;
      if (moves_number_to_null) blank(end - 4, 4);
    }
    for (const Kernel* either : {&a, &b}) {
      for (const Relocation& field : either->anchors.relocations) blank(field.offset, field.size);
    }
    return code;
  };
  const auto symbols = [](const Kernel& kernel) {
    std::map<std::uint64_t, std::string_view> by_offset;
    for (const Relocation& field : kernel.anchors.relocations)
      by_offset[field.offset] = field.symbol;
    return by_offset;
  };
  return comparable(a) == comparable(b) && (!a.binary || !b.binary || symbols(a) == symbols(b));
}

void fill_gaps(KernelResources& resources, const KernelResources& others) {
  const auto fill = [&](auto figure) {
    if (!(resources.*figure)) resources.*figure = others.*figure;
  };
  fill(&KernelResources::simd_width);
  fill(&KernelResources::registers);
  fill(&KernelResources::local_bytes);
  fill(&KernelResources::private_bytes);
  fill(&KernelResources::spill_bytes);
  fill(&KernelResources::max_group_size);
  fill(&KernelResources::driver_spill_bytes);
  fill(&KernelResources::stack_bytes);
}

}  // namespace oclze::inspect
