#include "inspect/code_text.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/table.hpp"
#include "base/text.hpp"

namespace oclze::inspect {
namespace {

std::string place_of(const LineUse& line) {
  return line.number != 0 ? fmt::format("{}:{}", line.file, line.number) : "(no line)";
}

/// Gives the start of a line of source, without its indent.
std::string excerpt(std::string_view line, std::size_t longest) {
  std::string text(trim(line));
  std::ranges::replace(text, '\t', ' ');
  if (text.size() <= longest) return text;
  while (longest > 0 && utf8_length(std::string_view(text).substr(longest)) == 0) --longest;
  return text.substr(0, longest) + "...";
}

std::string mix_table(const isa::Mix& mix) {
  Table table({{"", Table::Align::right}, {""}});
  for (const auto& [operation, count] : mix)
    table.add_row({fmt::format("{:>7}", count), to_string(operation)});
  return table.render();
}

}  // namespace

std::string lines_text(const Kernel& kernel) {
  constexpr auto right = Table::Align::right;
  Table table({{""},
               {"Line"},
               {"Instructions", right},
               {"Spills", right},
               {"Fills", right},
               {"Live", right},
               {"Source"}});
  std::string peak;
  for (const LineUse& line : kernel.lines->lines) {
    table.add_row({line.is_peak ? ">" : "", place_of(line), std::to_string(line.instructions),
                   std::to_string(line.spills), std::to_string(line.fills),
                   std::to_string(line.live_registers), excerpt(kernel.lines->text_of(line), 80)});
    if (line.is_peak) {
      peak = fmt::format("> The pressure peaks at {}, with {} live registers\n",
                         printable(place_of(line)), line.live_registers);
    }
  }
  return fmt::format("Lines of {}{}, with static counts\n{}{}", title_of(kernel),
                     kernel.lines->is_same_code ? "" : ", from a build whose code differs",
                     table.render(), peak);
}

const LineUse* line_of(const isa::Loop& loop, const Kernel& kernel) {
  if (!kernel.lines || !kernel.lines->is_same_code) return nullptr;
  const LineUse& line = kernel.lines->lines[kernel.lines->line_of_step[loop.last_step]];
  return line.number != 0 ? &line : nullptr;
}

std::string mix_text(const Kernel& kernel) {
  const isa::Analysis& analysis = *kernel.analysis;
  std::string text = fmt::format(
      "Static instruction mix of {}: {} instructions, each counted once however often it runs\n{}",
      title_of(kernel), isa::total_of(analysis.mix), mix_table(analysis.mix));
  for (const isa::Loop& loop : analysis.loops) {
    const LineUse* line = line_of(loop, kernel);
    text += fmt::format("Loop at {}{}, depth {}: {} instructions\n{}", loop.label,
                        line != nullptr ? fmt::format(" ({})", printable(place_of(*line))) : "",
                        loop.depth, isa::total_of(loop.mix), mix_table(loop.mix));
  }
  return text;
}

std::string annotated_assembly(const Kernel& kernel) {
  if (!kernel.lines) return *kernel.assembly;
  const LineView& view = *kernel.lines;
  std::string text;
  std::size_t step = 0;
  std::optional<std::size_t> shown;
  for (const std::string& line : split(view.assembly, "\n")) {
    if (!is_label(line) && step < view.line_of_step.size()) {
      const std::size_t own = view.line_of_step[step++];
      const LineUse& use = view.lines[own];
      if (std::exchange(shown, own) != own) {
        text += fmt::format("// {}  {}\n", printable(place_of(use)),
                            printable(excerpt(view.text_of(use), 200)));
      }
    }
    text += line + '\n';
  }
  return text;
}

}  // namespace oclze::inspect
