#include "inspect/kernel.hpp"

#include <algorithm>
#include <iterator>

#include "base/add_once.hpp"
#include "base/kernel_names.hpp"
#include "base/text.hpp"
#include "inspect/isa.hpp"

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

std::string title_of(const Kernel& kernel) {
  return printable(demangled(kernel.symbol) + (kernel.target ? " on " + *kernel.target : ""));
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
}

}  // namespace oclze::inspect
