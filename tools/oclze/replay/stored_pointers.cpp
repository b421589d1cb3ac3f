#include "replay/stored_pointers.hpp"

#include "replay/elements.hpp"

namespace oclze::replay {
namespace {

/// A pointer to char is how kernels take memory of any type.
bool is_plain_number(const capture::Argument& argument) {
  const auto type = element_type_named(argument.type.value_or(""));
  return type && (type->kind == ElementType::Kind::floating || type->size == 2 || type->size == 4);
}

}  // namespace

PointerFinder::PointerFinder(const capture::Launch& launch,
                             const std::vector<capture::Argument>& arguments) {
  for (std::size_t i = 0; i < launch.memory.size(); ++i) {
    const capture::Memory& memory = launch.memory[i];
    if (memory.address != 0) allocations_.add(memory.address, memory.size, i);
    std::optional<bool> holds_numbers;
    for (const capture::Argument& argument : arguments) {
      if (argument.kind == capture::Argument::Kind::memory && argument.memory == i)
        holds_numbers =
            holds_numbers.value_or(true) && argument.offset == 0 && is_plain_number(argument);
    }
    holds_numbers_.push_back(memory.image || holds_numbers.value_or(false));
  }
}

StoredPointers PointerFinder::in(ByteView bytes) const {
  StoredPointers found;
  allocations_.scan(bytes, [&](std::size_t position, const auto& target) {
    found.push_back({position, target});
  });
  return found;
}

StoredPointers PointerFinder::in_memory(std::size_t memory, ByteView contents) const {
  return holds_numbers_[memory] ? StoredPointers() : in(contents);
}

StoredPointers PointerFinder::in_value(const capture::Argument& argument) const {
  const bool may_point =
      argument.kind == capture::Argument::Kind::value && !is_plain_number(argument);
  return may_point ? in(argument.bytes) : StoredPointers();
}

}  // namespace oclze::replay
