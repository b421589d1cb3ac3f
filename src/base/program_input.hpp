#pragma once

#include <string_view>

#include <oclze/bytes.hpp>
#include <oclze/recipe.hpp>
#include <oclze/result.hpp>

namespace oclze {

/// What a program is built from. It views the caller's memory.
struct ProgramInput {
  InputKind kind{};
  ByteView bytes;
  std::string_view options;
  SpecializationConstants constants;
};

std::string_view to_string(InputKind kind);

/// Refuses input that a driver would misread, or crash on, with the likely cause.
Result<void> check_input(const ProgramInput& input);
Result<void> check_source(std::string_view source);

/// Gives a source without its byte-order mark, and without the NUL that ends a string literal.
std::string_view source_text(std::string_view source);

/// Explains a driver's refusal of a binary.
Error not_a_binary(Error refusal);

}  // namespace oclze
