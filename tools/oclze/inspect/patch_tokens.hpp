#pragma once

#include <vector>

#include <oclze/bytes.hpp>
#include <oclze/result.hpp>

/// Intel's older format describes each kernel with a list of tagged structures.
namespace oclze::inspect::patch_tokens {

enum class Tag : std::uint32_t {
  local_surface = 15,
  scratch = 18,
  thread_payload = 22,
  execution_environment = 23,
  private_surface = 38,
  free_registers = 51,
  instrumentation = 52,
  symbols = 53,
  relocations = 54,
  private_scratch = 55,
};

struct TokenHeader {
  Tag tag;
  /// Includes the header.
  std::uint32_t size;
};

struct Token {
  Tag tag;
  ByteView body;
};

Result<std::vector<Token>> read_tokens(ByteView list);

/// The words of the thread payload from this one on are the first two of `thread_start_keys`.
inline constexpr std::size_t first_thread_start_word = 12;
inline constexpr std::size_t thread_start_words = 2;

/// A table of symbols or relocations is a count, and then entries that start like this. A symbol
/// goes on with its size. Both end with a name.
struct EntryHead {
  std::uint32_t type;
  std::uint32_t offset;

  /// The other symbols lie in the program's data.
  bool is_symbol_in_code() const { return type == 2 || type == 6; }
};

Result<std::vector<ByteView>> entries_of(const Token& table);

}  // namespace oclze::inspect::patch_tokens
