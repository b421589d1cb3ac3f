#pragma once

#include <array>

#include "isa/operation.hpp"

namespace oclze::isa {

/// Says whether a load or store has the form that the compiler gives to spills and fills. One form
/// is used for nothing else, and the others might also move a private array.
enum class Spilling : std::uint8_t { no, possible, certain };

struct Message {
  Operation operation;
  Spilling spilling = Spilling::no;
};

/// Gives the number of registers in a send's result and in each of its two sources. They are 0 for
/// any other instruction.
std::array<std::uint32_t, 3> lengths_of(const Instruction& send);

/// Reads a send instruction from the comment in which iga64 decodes it.
Message read_message(const Instruction& send, std::uint32_t register_bytes);

}  // namespace oclze::isa
