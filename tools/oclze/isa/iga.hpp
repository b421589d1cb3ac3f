#pragma once

#include <oclze/bytes.hpp>
#include <oclze/result.hpp>

#include "isa/listing.hpp"

/// Runs Intel's assembler.
namespace oclze::isa {

struct Generation {
  /// iga64's name for it, and the one that a message gives.
  std::string_view iga_name;
  std::string_view name;
};

/// The error is `invalid_argument` if the code is not this generation's.
Result<Listing> disassemble(ByteView code, Generation generation);

/// An error names each line at fault as "FILE:LINE:COLUMN".
Result<std::string> assemble(std::string_view text, Generation generation, std::string_view file);

}  // namespace oclze::isa
