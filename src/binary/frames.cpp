// A function starts by copying the stack pointer to the frame pointer beside it, and then adds its
// frame's size to the first. The kernel sets both to numbers.

#include "binary/frames.hpp"

#include <algorithm>
#include <span>

namespace oclze::binary {
namespace {

/// A register, and the field for the place in it.
using Place = std::pair<std::uint32_t, std::uint32_t>;

Place target_of(const Instruction& it) { return {it.bits(63, 56), it.bits(55, 51)}; }
Place source_of(const Instruction& it) { return {it.bits(79, 72), it.bits(71, 67)}; }

bool writes_dword(const Instruction& it, std::uint32_t opcode) {
  return it.opcode() == opcode && !it.is_compacted() && it.bits(37, 36) == 2 &&
         it.bits(50, 50) != 0;
}

bool is_entry(const Instruction& it) {
  constexpr std::uint32_t lowest_reserved_register = 125;
  const Place from = source_of(it);
  const Place to = target_of(it);
  // The pointers are dwords 2 and 3. The field counts bytes, or words where registers are wider.
  const std::pair fields(from.second, to.second);
  return writes_dword(it, xe_mov) && it.bits(46, 46) == 0 && from.first == to.first &&
         to.first >= lowest_reserved_register &&
         (fields == std::pair(8U, 12U) || fields == std::pair(4U, 6U));
}

/// Gives the last number that these instructions move to the place.
std::optional<std::uint32_t> number_moved_to(Place place, std::span<const Instruction> code) {
  std::optional<std::uint32_t> number;
  for (const Instruction& it : code) {
    if (writes_dword(it, xe_mov) && it.bits(46, 46) != 0 && target_of(it) == place)
      number = it.bits(127, 96);
  }
  return number;
}

std::optional<std::uint32_t> frame_of(std::span<const Instruction> function, Place stack_pointer) {
  for (const Instruction& it : function) {
    if (writes_dword(it, xe_add) && it.bits(47, 47) != 0 && target_of(it) == stack_pointer)
      return it.bits(127, 96);
  }
  // A compacted instruction shows its registers and its number, but not the places in them. Its
  // target's field is in another place from Xe-HPC on.
  for (const Instruction& it : function) {
    const std::uint32_t pointers = stack_pointer.first;
    if (it.opcode() == xe_add && it.is_compacted() && it.bits(47, 40) == pointers &&
        (it.bits(23, 16) == pointers || it.bits(39, 32) == pointers))
      return it.bits(63, 52);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> sum_of_frames(const Listing& listing) {
  const auto end = listing.instructions.end();
  auto entry = std::ranges::find_if(listing.instructions, is_entry);
  if (!listing.is_xe || entry == end) return std::nullopt;
  const Place stack_pointer = source_of(*entry);
  const std::span kernel(listing.instructions.begin(), entry);
  const auto top = number_moved_to(stack_pointer, kernel);
  const std::uint32_t base = number_moved_to(target_of(*entry), kernel).value_or(0);
  if (!top || *top < base) return std::nullopt;

  std::uint64_t sum = *top - base;
  while (entry != end) {
    const auto next = std::find_if(entry + 1, end, is_entry);
    const auto frame = frame_of({entry, next}, stack_pointer);
    if (!frame) return std::nullopt;
    sum += *frame;
    entry = next;
  }
  return sum;
}

}  // namespace oclze::binary
