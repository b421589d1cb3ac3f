#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "binary/elf.hpp"

namespace oclze::inspect {

/// A field of an instruction that the driver fills in as it loads the kernel.
struct Relocation {
  std::uint64_t offset = 0;
  std::uint32_t size = 0;
  std::string symbol;
};

/// The places in a kernel's code that the rest of its binary points to. A listing shows them, so
/// that they can follow an edit.
struct Anchors {
  struct Entry {
    std::string label;
    /// The hardware starts threads here, which it can only do at a multiple of 64 bytes.
    bool starts_threads = false;
  };

  /// Has them by their offsets. The start of the code is not among them.
  std::map<std::uint64_t, Entry> entries;
  /// A listing numbers them from 1, in this order.
  std::vector<Relocation> relocations;

  /// These keep the first label that a place is given.
  void add_thread_start(std::uint64_t offset, std::string_view name);
  void add_symbol(std::uint64_t offset, std::string_view name);
  /// `type` is numbered alike in both of Intel's formats.
  void add_relocation(std::uint64_t offset, std::uint32_t type, std::string_view symbol);
};

/// Only debuggers read this symbol, which marks the end of a kernel's prologue.
inline constexpr std::string_view entry_label = "L_entry";

/// The marks in a listing's comments.
inline constexpr std::string_view kernel_mark = "// @kernel ";
inline constexpr std::string_view relocation_mark = "// @relocation ";

/// The keys of a zebin's `execution_env` that are offsets into the code.
inline constexpr const char* thread_start_keys[] = {"offset_to_skip_per_thread_data_load",
                                                    "offset_to_skip_set_ffid_gp",
                                                    "actual_kernel_start_offset"};

/// Gives the symbols and relocations of each section of a zebin's code, by the section's name.
Result<std::map<std::string_view, Anchors>> anchors_in(const binary::Elf& zebin);

}  // namespace oclze::inspect
