#pragma once

#include <compare>
#include <map>

#include "isa/listing.hpp"

namespace oclze::isa {

enum class Kind : std::uint8_t {
  systolic,
  arithmetic,
  /// Roots, logarithms, division and the like, which a slower unit computes.
  math,
  move,
  load,
  store,
  atomic,
  prefetch,
  spill,
  fill,
  barrier,
  fence,
  branch,
  other,
};

std::string_view to_string(Kind kind);

/// What an instruction does, as far as a mix tells instructions apart.
struct Operation {
  Kind kind = Kind::other;
  /// Such as "f32". It is empty for what computes nothing.
  std::string_view type;
  /// Is "global", "local", "private", "image" or "arguments" for an access to memory.
  std::string_view space;
  /// A block is moved for the whole thread, and anything else for each work-item.
  bool is_block = false;
  /// The width of an access, or 0 if the instruction does not show it.
  std::uint32_t bytes = 0;

  auto operator<=>(const Operation&) const = default;
};

/// Gives "arithmetic f32", "load global 16 B" and the like.
std::string to_string(const Operation& operation);

/// Counts instructions as they stand in the code, however often they run.
using Mix = std::map<Operation, std::uint64_t>;

/// What the binary says about a kernel, and its code does not.
struct KernelTraits {
  std::uint32_t register_bytes = 32;
  /// False if the compiler states that it spilled nothing.
  bool may_spill = true;
};

/// Gives each instruction's operation.
std::vector<Operation> classify(const Listing& listing, const KernelTraits& traits);

bool is_call(const Instruction& instruction);
bool is_branch(const Instruction& instruction);

}  // namespace oclze::isa
