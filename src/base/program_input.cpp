#include "base/program_input.hpp"

#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"

namespace oclze {
namespace {

/// Walks the instructions, since Intel's SPIR-V reader ends the process on a module cut short.
Result<void> check_spirv(ByteView module) {
  constexpr std::uint32_t magic = 0x07230203;
  constexpr std::size_t header_words = 5;
  const std::size_t words = module.size() / 4;
  const auto word = [&](std::size_t index) {
    std::uint32_t value = 0;
    std::memcpy(&value, module.data() + index * 4, sizeof value);
    return value;
  };
  if (words == 0 || word(0) != magic) {
    return make_error(ErrorKind::invalid_argument,
                      "the input is not SPIR-V: it does not start with {:#010x}", magic);
  }

  constexpr std::uint32_t op_function = 54;
  constexpr std::uint32_t op_function_end = 56;
  bool inside_function = false;
  std::size_t next = header_words;
  while (next < words && word(next) >> 16 != 0) {
    const std::uint32_t opcode = word(next) & 0xFFFF;
    if (opcode == op_function || opcode == op_function_end) inside_function = opcode == op_function;
    next += word(next) >> 16;
  }
  if (next * 4 != module.size() || next == header_words || inside_function) {
    return make_error(ErrorKind::invalid_argument,
                      "the SPIR-V module of {} bytes is cut short or damaged", module.size());
  }
  return {};
}

}  // namespace

std::string_view to_string(InputKind kind) {
  switch (kind) {
    case InputKind::source: return "source";
    case InputKind::spirv: return "spirv";
    case InputKind::binary: break;
  }
  return "binary";
}

Error not_a_binary(Error refusal) {
  return in_context("not a program binary for this device (bare ISA cannot be loaded)",
                    std::move(refusal));
}

Result<void> check_source(std::string_view source) {
  // A final NUL is what sizeof gives for a string literal. Any other cuts the program short.
  const auto nul = source.find('\0');
  if (nul != std::string_view::npos && nul + 1 < source.size()) {
    return make_error(ErrorKind::invalid_argument,
                      "the source has a NUL at byte {}: it is binary, or UTF-16 instead of UTF-8",
                      nul);
  }
  return {};
}

std::string_view source_text(std::string_view source) {
  if (source.ends_with('\0')) source.remove_suffix(1);
  return without_byte_order_mark(source);
}

Result<void> check_input(const ProgramInput& input) {
  if (input.bytes.empty()) {
    return make_error(ErrorKind::invalid_argument, "the {} input is empty", to_string(input.kind));
  }
  if (input.kind == InputKind::source) return check_source(as_text(input.bytes));
  if (input.kind == InputKind::spirv) return check_spirv(input.bytes);
  return {};
}

}  // namespace oclze
