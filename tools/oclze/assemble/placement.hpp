#pragma once

#include "assemble/asm_file.hpp"
#include "inspect/kernel.hpp"

namespace oclze::assemble {

/// Machine code without its padding, and the disassembly of it.
struct Code {
  std::string bytes;
  isa::Listing listing;

  /// Gives the code's size for an instruction past the last.
  std::uint64_t offset_of(std::size_t instruction) const;
};

/// A kernel's new code, and where the anchors of its old code went.
struct Placement {
  std::string code;
  /// Has the new offset for the old one of each entry, of the start and of the end.
  std::map<std::uint64_t, std::uint64_t> offsets;
  /// Has the new offsets of each relocation. Copying an instruction adds one, and dropping it
  /// leaves none.
  std::vector<std::vector<std::uint64_t>> relocations;
  std::vector<std::string> notes;

  /// Gives the new offset of the first entry at or after an old offset.
  std::uint64_t moved(std::uint64_t old_offset) const;
  /// Gives the code with the room that the GPU's prefetch of instructions needs.
  std::string padded_code() const;
};

/// An anchor goes where its label or mark is. Without one, it must lie in the part at the start or
/// at the end of the code that has not changed.
Result<Placement> place_anchors(const inspect::Anchors& anchors, const Code& before,
                                const Code& after, const AsmFile& file);

}  // namespace oclze::assemble
