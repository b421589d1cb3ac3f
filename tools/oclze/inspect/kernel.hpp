#pragma once

#include <optional>
#include <string>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/kernel_info.hpp>

#include "base/files.hpp"
#include "inspect/platform.hpp"

namespace oclze::inspect {

/// What a recording says about a kernel.
struct Use {
  std::uint64_t calls = 0;
  /// Without a cold first launch. An estimate if launches were sampled.
  std::optional<std::uint64_t> total_ns;
  /// Of all kernels' time, from 0 to 1.
  std::optional<double> share;
  bool estimated = false;
};

/// One kernel, compiled for one target. What its format does not give is empty.
struct Kernel {
  /// As the driver has it.
  std::string symbol;
  std::optional<std::string> target;
  /// Null unless it is for an Intel GPU that is known.
  const Platform* platform = nullptr;
  KernelResources resources;
  /// Without the padding at its end.
  std::optional<std::uint64_t> code_bytes;
  std::optional<std::uint64_t> instructions;
  /// The size that it requires, or else the one that it spent the most time in.
  std::optional<std::uint64_t> group_size;

  /// Intel's machine code.
  Bytes isa;
  /// PTX, or the disassembly once that has been asked for.
  std::optional<std::string> assembly;

  /// The id of its build in a dump.
  std::optional<std::string> build;
  std::optional<std::string> options;
  /// A hash of all else that it was built from.
  std::optional<std::uint64_t> source;
  /// In a dump, for a build from source: that, and then the headers that it includes.
  std::vector<fs::path> source_files;
  std::optional<Use> use;

  bool spills() const { return resources.spill_bytes > 0U; }
  void set_platform(const Platform* its_platform);
  /// Keeps the code, and counts its instructions.
  void set_isa(ByteView code);
};

using Kernels = std::vector<Kernel>;

struct Inspection {
  Kernels kernels;
  /// Why something is missing.
  std::vector<std::string> notes;
  /// Set if one of several targets could not be compiled for, or part of a dump is damaged.
  bool incomplete = false;
  std::size_t failed_builds = 0;

  /// Adds it unless it is there.
  void note(std::string text);
  void add(Kernels more);
};

/// Its name and target, safe to print.
std::string title_of(const Kernel& kernel);

/// Gives `resources` whichever figures it lacks and `others` has.
void fill_gaps(KernelResources& resources, const KernelResources& others);

/// Of a program's input and what goes with it, such as its headers. It is the same for a text
/// however an editor saved it.
std::uint64_t hash_program(ByteView input, bool is_text, const std::vector<std::string>& others);

}  // namespace oclze::inspect
