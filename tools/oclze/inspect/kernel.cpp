#include "inspect/kernel.hpp"

#include <algorithm>
#include <iterator>

#include "base/add_once.hpp"
#include "base/hash.hpp"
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

std::uint64_t hash_program(ByteView input, bool is_text, const std::vector<std::string>& others) {
  const auto plain = [](std::string_view saved) {
    std::string text(without_byte_order_mark(saved));
    std::erase(text, '\r');
    return text;
  };
  Hasher hash;
  hash.add(is_text ? ByteView(plain(as_text(input))) : input);
  for (const std::string& other : others) hash.add(plain(other));
  return hash.value();
}

}  // namespace oclze::inspect
