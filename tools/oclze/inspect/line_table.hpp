#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <oclze/bytes.hpp>
#include <oclze/result.hpp>

namespace oclze::inspect {

/// Says which line of source each part of a kernel's code came from.
struct LineTable {
  struct Place {
    std::string file;
    /// Is 0 for code that belongs to no line.
    std::uint32_t line = 0;
  };

  /// A place holds from its offset up to the next.
  std::map<std::uint64_t, Place> places;
  /// The folder in which the compiler ran.
  std::string folder;
};

using LineTables = std::map<std::string, LineTable>;

/// Reads the DWARF in a zebin or a patch-token binary. It gives a table for each kernel that has
/// one.
Result<LineTables> read_line_tables(ByteView file);

}  // namespace oclze::inspect
