#pragma once

#include <optional>
#include <string>
#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/kernel_info.hpp>

#include "base/files.hpp"
#include "inspect/anchors.hpp"
#include "inspect/line_view.hpp"
#include "inspect/origin.hpp"
#include "inspect/platform.hpp"
#include "recording/variant.hpp"

namespace oclze::inspect {

/// What a recording says about a kernel.
struct Use {
  std::uint64_t calls = 0;
  /// The total leaves out a cold first launch. It is an estimate if launches were sampled.
  std::optional<std::uint64_t> total_ns;
  /// The kernel's share of all kernels' time, from 0 to 1.
  std::optional<double> share;
  bool estimated = false;
  /// Null for a kernel that was only built.
  std::shared_ptr<const recording::Variant> variant;
};

/// One kernel, compiled for one target. What its format does not give is empty.
struct Kernel {
  /// The name as the driver has it.
  std::string symbol;
  std::optional<std::string> target;
  /// The platform is null unless the target is a known Intel GPU.
  const Platform* platform = nullptr;
  KernelResources resources;
  /// The size of the code, without the padding at its end.
  std::optional<std::uint64_t> code_bytes;
  std::optional<std::uint64_t> instructions;
  /// The group size that the kernel requires, or else the one in which it spent the most time.
  std::optional<std::uint64_t> group_size;

  /// Intel's machine code.
  Bytes isa;
  /// Holds PTX, or the disassembly once that has been asked for.
  std::optional<std::string> assembly;
  /// Is set with the disassembly.
  std::optional<isa::Analysis> analysis;
  std::optional<LineView> lines;

  /// The binary for one GPU that has the kernel, and that binary's pointers into the code.
  std::shared_ptr<const std::string> binary;
  Anchors anchors;
  /// Null unless the kernel can be compiled again.
  std::shared_ptr<const Origin> origin;

  /// The id of its build in a dump.
  std::optional<std::string> build;
  /// False for a kernel that was launched, and whose build is missing from the dump.
  bool is_dumped = false;
  std::optional<std::string> options;
  /// Hashes the input, headers and specialisation constants that the kernel was built from.
  std::optional<std::uint64_t> source;
  /// For a dumped build from source, these are its source file and then its headers.
  std::vector<fs::path> source_files;
  std::optional<Use> use;

  /// The exact GPU that the binary is for, as in "12.55.8", and its name in a fat binary.
  std::optional<std::string> ip_version;
  std::optional<std::string> member;
  /// The name as a table shows it, and what tells the kernel from others of that name.
  std::string short_name;
  std::string label;

  const recording::Variant* variant() const { return use ? use->variant.get() : nullptr; }
  bool spills() const { return resources.spill_bytes > 0U; }
  void set_platform(const Platform* its_platform);
  /// Keeps the code, and counts its instructions.
  void set_isa(ByteView code);
};

using Kernels = std::vector<Kernel>;

struct Inspection {
  Kernels kernels;
  /// Each note says why something is missing.
  std::vector<std::string> notes;
  /// Set if one of several targets could not be compiled for, or part of a dump is damaged.
  bool incomplete = false;
  std::size_t failed_builds = 0;

  /// Adds a note unless it is there already.
  void note(std::string text);
  void add(Kernels more);
};

/// Sets the short names of kernels that are shown together.
void shorten_names(std::initializer_list<Kernels*> lists);
/// Labels the kernels that share a name and a target, and that no recording has labelled.
void label_namesakes(Kernels& kernels);

/// Gives the kernel's short name and label.
std::string name_of(const Kernel& kernel);
/// Gives that and the target, safe to print.
std::string title_of(const Kernel& kernel);

/// Compares the code, and the symbols that the driver puts into it. It leaves out the values of
/// those, and the dead moves in which newer compilers keep a hash of the source and options.
bool have_same_code(const Kernel& a, const Kernel& b);

/// Gives `resources` whichever figures it lacks and `others` has.
void fill_gaps(KernelResources& resources, const KernelResources& others);

}  // namespace oclze::inspect
