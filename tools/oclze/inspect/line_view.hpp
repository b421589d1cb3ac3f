#pragma once

#include <memory>

#include "inspect/source_texts.hpp"
#include "isa/analysis.hpp"

namespace oclze::inspect {

/// What the instructions of one line of source amount to.
struct LineUse {
  /// The number is 0 for the instructions that belong to no line.
  std::string file;
  std::uint32_t number = 0;
  std::uint64_t instructions = 0;
  std::uint64_t spills = 0;
  std::uint64_t fills = 0;
  /// The most at any of its instructions.
  std::uint32_t live_registers = 0;
  /// True for the first line, in the order of the code, at which the most registers are live.
  bool is_peak = false;
};

/// A kernel's code, joined to its source.
struct LineView {
  /// The kernel's own file comes first.
  std::vector<LineUse> lines;
  std::shared_ptr<const SourceTexts> texts;
  /// False if the build with line tables gave other code than the kernel has. All that is here is
  /// then that build's.
  bool is_same_code = true;
  std::string assembly;
  std::vector<isa::Step> steps;
  /// Has an index into `lines` for each step.
  std::vector<std::size_t> line_of_step;

  /// Gives "" if the file is not at hand.
  std::string_view text_of(const LineUse& line) const {
    return texts->line(line.file, line.number);
  }
};

}  // namespace oclze::inspect
