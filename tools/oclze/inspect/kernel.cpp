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

std::size_t size_without_hash(const Kernel& kernel) {
  constexpr std::ptrdiff_t moves = 4;
  constexpr std::size_t move_size = 16;
  const std::size_t size = kernel.code_bytes.value_or(0);
  const auto all = binary::list_instructions({kernel.isa.data(), size});
  const auto is_move = [&](const binary::Instruction& it) {
    return it.opcode() == (all.is_xe ? binary::xe_mov : 1) && !it.is_compacted();
  };
  // Live code ends with a send or a branch.
  const bool has_hash =
      std::ssize(all.instructions) > moves &&
      std::all_of(all.instructions.end() - moves, all.instructions.end(), is_move);
  return has_hash ? size - moves * move_size : size;
}

bool have_same_code(const Kernel& a, const Kernel& b) {
  const auto comparable = [&](const Kernel& kernel) {
    Bytes code(kernel.isa.data(), kernel.isa.data() + size_without_hash(kernel));
    for (const Kernel* either : {&a, &b}) {
      for (const Relocation& field : either->anchors.relocations) {
        if (field.offset < code.size() && field.size <= code.size() - field.offset)
          std::fill_n(code.data() + field.offset, field.size, 0);
      }
    }
    return code;
  };
  return comparable(a) == comparable(b);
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
