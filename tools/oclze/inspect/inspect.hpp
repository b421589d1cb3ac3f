#pragma once

#include "base/files.hpp"
#include "inspect/kernel.hpp"
#include "recording/model.hpp"

namespace oclze::inspect {

struct Request {
  /// A source or SPIR-V is compiled for these GPUs, and bare ISA is taken to be for one of them. Of
  /// any other input, only the kernels for these GPUs are kept.
  std::vector<std::string> targets;
  std::string options;
};

/// Takes a recording, a dump or one of its builds, a folder of oneDNN's dumps, a program binary,
/// bare ISA, a source or SPIR-V. The most expensive kernels come first, and the others by name.
///
/// A caller that has already read the recording at `path` passes its model, which must have
/// `needed_summaries()`.
Result<Inspection> inspect(const fs::path& path, const Request& request,
                           const recording::Model* model = nullptr);

std::vector<recording::Grouping> needed_summaries();

/// Keeps the kernels whose name is this, or matches it as a glob. An error names the nearest.
Result<void> select(Kernels& kernels, const std::string& pattern);

/// Gives each kernel its assembly. Where that cannot be had, a note says why.
void disassemble(Inspection& inspection);

std::string inspection_text(const Inspection& inspection, bool with_assembly);
std::string inspection_json(const Inspection& inspection, bool with_assembly);

}  // namespace oclze::inspect
