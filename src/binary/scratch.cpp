#include "binary/scratch.hpp"

#include <algorithm>
#include <utility>

#include "binary/frames.hpp"

namespace oclze::binary {
namespace {

/// What a kernel's messages show of its use of scratch memory.
struct ScratchAccesses {
  /// The span that scratch block messages cover. The compiler uses those for spills alone.
  std::uint64_t first_spilled = UINT64_MAX;
  std::uint64_t end_of_spilled = 0;
  /// Other stores of whole registers may be spills, or a private array's.
  bool has_oword_stores = false;
  bool has_oword_loads = false;
  bool has_transposed_stores = false;
  bool has_scattered_accesses = false;

  void add(Message message);
};

void ScratchAccesses::add(Message message) {
  enum Unit { data_port0 = 0xA, data_port1 = 0xC, global_memory = 0xF };
  const auto field = [&](unsigned high, unsigned low) {
    return message.descriptor >> low & ((2U << (high - low)) - 1);
  };
  constexpr std::uint32_t stateless = 255;
  constexpr std::uint32_t scratch_surface = 251;
  const bool is_private = field(7, 0) == stateless || field(7, 0) == scratch_surface;
  if (message.unit == data_port0 && field(18, 18) != 0) {
    constexpr std::uint64_t hword = 32;
    first_spilled = std::min(first_spilled, field(11, 0) * hword);
    end_of_spilled = std::max(end_of_spilled, (field(11, 0) + (1U << field(13, 12))) * hword);
  } else if (message.unit == data_port0 && is_private) {
    enum Type {
      oword_read = 0,
      oword_write = 8,
      scattered_dword_write = 11,
      scattered_byte_write = 12
    };
    has_oword_loads |= field(17, 14) == oword_read;
    has_oword_stores |= field(17, 14) == oword_write;
    has_scattered_accesses |=
        field(17, 14) == scattered_dword_write || field(17, 14) == scattered_byte_write;
  } else if (message.unit == data_port1 && is_private) {
    constexpr std::uint32_t untyped_write = 9;
    has_scattered_accesses |= field(18, 14) == untyped_write;
  } else if (message.unit == global_memory) {
    constexpr std::uint32_t store = 4;
    constexpr std::uint32_t surface_state = 2;
    has_transposed_stores |=
        field(5, 0) == store && field(15, 15) != 0 && field(30, 29) == surface_state;
  }
}

bool has_calls(const Listing& listing) {
  constexpr std::uint32_t absolute_call = 0x2B;
  constexpr std::uint32_t call = 0x2C;
  return std::ranges::any_of(listing.instructions, [](const Instruction& it) {
    return it.opcode() == call || it.opcode() == absolute_call;
  });
}

ScratchAccesses accesses_of(const Listing& listing) {
  ScratchAccesses accesses;
  for (const Instruction& it : listing.instructions) {
    if (const auto message = message_of(it, listing.is_xe)) accesses.add(*message);
  }
  return accesses;
}

}  // namespace

void settle_scratch(KernelResources& resources, ByteView isa, bool spills_are_stated) {
  const auto scratch = resources.driver_spill_bytes;
  if (!scratch) return;
  resources.spill_bytes = *scratch == 0 ? scratch : std::nullopt;
  if (isa.empty()) return;
  resources.stack_bytes = 0;
  const Listing listing = list_instructions(isa);
  const ScratchAccesses accesses = accesses_of(listing);
  const bool has_block_stores = accesses.has_oword_stores || accesses.has_transposed_stores;

  // Past this offset, and in functions, the compiler spills with other messages.
  constexpr std::uint64_t reach_of_spill_messages = 128 << 10;
  // On Xe-LP it does so as soon as private arrays take over half of that, which the rounded size
  // of the buffer does not show.
  const bool may_be_out_of_reach =
      *scratch >
      (accesses.has_oword_stores ? reach_of_spill_messages / 2 : reach_of_spill_messages);
  // Where it cannot bound the depth of calls it reserves 128 KiB, or 64 KiB in version 22.43 on
  // Xe-HPC.
  const auto frames = sum_of_frames(listing);
  const std::uint64_t least_reserve = frames ? 64 << 10 : 128 << 10;
  if (*scratch >= least_reserve && *scratch % least_reserve == 0 && has_block_stores &&
      has_calls(listing)) {
    resources.stack_bytes =
        *scratch + std::exchange(resources.private_bytes, std::nullopt).value_or(0);
    // The stack pointer counts in units of 16 bytes where those are what messages address.
    if (frames) resources.spill_bytes = *frames * (accesses.has_transposed_stores ? 1 : 16);
  } else if (*scratch == 0 && accesses.has_oword_stores && accesses.has_oword_loads) {
    // Xe-LP's compiler does not state the spills that lie beyond a large private array.
    resources.spill_bytes.reset();
  } else if (spills_are_stated) {
    resources.spill_bytes = scratch;
  } else if (has_block_stores && *scratch > 0 && (may_be_out_of_reach || has_calls(listing))) {
    if (resources.private_bytes == 0U) resources.private_bytes.reset();
  } else if (*scratch > 0) {
    // Private arrays that share the buffer come first.
    const bool spills = accesses.end_of_spilled > 0;
    resources.spill_bytes = spills ? accesses.end_of_spilled - accesses.first_spilled : 0;
    if (resources.private_bytes == 0U)
      resources.private_bytes = spills ? accesses.first_spilled : *scratch;
  }
}

void settle_scratch_of_driver(KernelResources& resources, ByteView isa) {
  // The drivers that give a register count are those whose compiler states spills.
  const bool is_recent = resources.registers.has_value();
  settle_scratch(resources, isa, is_recent);
  // On Xe-LP they leave out the private arrays that are in scratch memory.
  if (is_recent && resources.private_bytes == 0U &&
      accesses_of(list_instructions(isa)).has_scattered_accesses)
    resources.private_bytes.reset();
}

}  // namespace oclze::binary
