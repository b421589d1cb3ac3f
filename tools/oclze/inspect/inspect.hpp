#pragma once

#include "base/files.hpp"
#include "inspect/kernel.hpp"

namespace oclze::inspect {

struct Request {
  /// What to compile a source or SPIR-V for; what bare ISA is for; or which of any other input's
  /// kernels to keep.
  std::vector<std::string> targets;
  std::string options;
};

/// Takes a recording, a dump or one of its builds, a folder of oneDNN's dumps, a program binary,
/// bare ISA, a source or SPIR-V. The most expensive kernels come first, and the others by name.
Result<Inspection> inspect(const fs::path& path, const Request& request);

/// Keeps the kernels whose name is this, or matches it as a glob. An error names the nearest.
Result<void> select(Kernels& kernels, const std::string& pattern);

/// Gives each kernel its assembly. Where that cannot be had, a note says why.
void disassemble(Inspection& inspection);

std::string inspection_text(const Inspection& inspection, bool with_assembly);
std::string inspection_json(const Inspection& inspection, bool with_assembly);

}  // namespace oclze::inspect
