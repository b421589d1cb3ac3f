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
  /// A name or a glob. Of an executable, no other kernel is compiled. It selects nothing by itself.
  std::optional<std::string> kernel;
};

/// Takes a recording, a dump or one of its builds, a folder of oneDNN's dumps, a program binary,
/// bare ISA, a source, SPIR-V, or a SYCL executable, library or object. The most expensive kernels
/// come first, and the others by name.
///
/// A caller that has already read the recording at `path` passes its model, which must have
/// `needed_summaries()`.
Result<Inspection> inspect(const fs::path& path, const Request& request,
                           const recording::Model* model = nullptr);

std::vector<recording::Grouping> needed_summaries();

/// Keeps the kernels whose name is this, or matches it as a glob. An error names the nearest.
Result<void> select(Kernels& kernels, const std::string& pattern);

/// Gives a kernel its assembly and analysis. The result is a note if its platform had to be
/// guessed.
Result<std::optional<std::string>> disassemble(Kernel& kernel);
/// These do so for many kernels at once. Where that cannot be done, a note says why.
std::vector<std::string> disassemble(const std::vector<Kernel*>& kernels);
void disassemble(Inspection& inspection);

/// Also gives each kernel its lines of source, for which it may compile the program again.
void add_lines(Inspection& inspection);

/// What to show of each kernel beside its figures.
struct Details {
  bool assembly = false;
  bool lines = false;
  bool mix = false;
};

std::string inspection_text(const Inspection& inspection, Details details);
std::string inspection_json(const Inspection& inspection, Details details);

}  // namespace oclze::inspect
