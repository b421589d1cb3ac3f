#pragma once

#include <string_view>

/// The parsers of kernels' code, and of the files around it.
namespace oclze {

/// The input is iga64's output, and also a user's assembly.
void fuzz_assembly(std::string_view input);
/// The input is a binary, whose line tables are read and whose kernels get new code.
void fuzz_editing(std::string_view input);
/// The input is an executable or a library, and also one of its SPIR-V images.
void fuzz_host(std::string_view input);

}  // namespace oclze
