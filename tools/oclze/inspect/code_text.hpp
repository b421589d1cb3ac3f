#pragma once

#include "inspect/kernel.hpp"

/// Text about a kernel's code. Each function requires that the kernel has what it shows.
namespace oclze::inspect {

std::string lines_text(const Kernel& kernel);
std::string mix_text(const Kernel& kernel);

/// Gives the assembly, with the source between the instructions if the kernel has lines.
std::string annotated_assembly(const Kernel& kernel);

/// Gives the line that a loop branches back from, or null.
const LineUse* line_of(const isa::Loop& loop, const Kernel& kernel);

/// Says whether a line of a kernel's assembly is a label. Each of the others is an instruction.
inline bool is_label(std::string_view line) { return line.starts_with('L'); }

}  // namespace oclze::inspect
