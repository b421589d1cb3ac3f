#include "assemble/placement.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace oclze::assemble {
namespace {

constexpr std::uint64_t cache_line = 64;

/// Finds places again in the parts at either end of the code that an edit has left alone.
class UnchangedParts {
 public:
  UnchangedParts(const inspect::Anchors& anchors, std::string_view before, std::string_view after)
      : old_size_(before.size()), new_size_(after.size()) {
    // A listing from a dump has what the driver filled in.
    std::vector<bool> is_field(before.size());
    for (const inspect::Relocation& field : anchors.relocations)
      std::fill_n(is_field.begin() + static_cast<std::ptrdiff_t>(field.offset), field.size, true);
    const auto agree = [&](std::size_t was, std::size_t is) {
      return is_field[was] || before[was] == after[is];
    };
    const std::size_t shorter = std::min(old_size_, new_size_);
    while (start_ < shorter && agree(start_, start_)) ++start_;
    while (end_ < shorter && agree(old_size_ - 1 - end_, new_size_ - 1 - end_)) ++end_;
  }

  std::optional<std::uint64_t> find(std::uint64_t offset, std::uint64_t size) const {
    if (offset + size <= start_) return offset;
    if (old_size_ - offset <= end_) return new_size_ - (old_size_ - offset);
    return std::nullopt;
  }

 private:
  std::size_t old_size_;
  std::size_t new_size_;
  /// The sizes of the two parts.
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

/// Gives the instruction that has the byte at this offset.
std::size_t instruction_at(const Code& code, std::uint64_t offset) {
  const auto& all = code.listing.instructions;
  const auto after = std::ranges::upper_bound(all, offset, {}, &isa::Instruction::offset);
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(after - all.begin() - 1, 0));
}

/// Says whether a field of one instruction has the same place and meaning in another.
bool has_same_form(const isa::Instruction& a, const isa::Instruction& b) {
  const auto form = [](const std::string& operand) {
    const bool is_number =
        leading_number<std::uint64_t>(operand.substr(operand.starts_with('-') ? 1 : 0, 1))
            .has_value();
    return is_number ? std::optional(isa::type_of(operand)) : std::nullopt;
  };
  return a.opcode == b.opcode && !contains(b.options, "Compacted") &&
         std::ranges::equal(a.operands, b.operands, {}, form, form);
}

class Placer {
 public:
  Placer(const inspect::Anchors& anchors, const Code& before, const Code& after,
         const AsmFile& file)
      : anchors_(anchors),
        before_(before),
        after_(after),
        file_(file),
        unchanged_(anchors, before.bytes, after.bytes) {}

  Result<Placement> place() const {
    Placement placement{after_.bytes, {{0, 0}, {before_.bytes.size(), after_.bytes.size()}}};
    for (const auto& [offset, entry] : anchors_.entries) {
      if (offset < before_.bytes.size())
        placement.offsets[offset] = OCLZE_TRY(place_entry(offset, entry));
    }
    const std::size_t count = anchors_.relocations.size();
    for (const auto& [number, instructions] : file_.marks) {
      if (instructions.empty() || (number >= 1 && number <= count)) continue;
      return make_error(ErrorKind::invalid_argument, "{}: the kernel has no relocation {}",
                        file_.place_of(instructions.front()), number);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const inspect::Relocation& field = anchors_.relocations[i];
      placement.relocations.push_back(OCLZE_TRY(place_relocation(i + 1, field)));
      // The driver adds to some fields, so each gets back what the compiler put there.
      for (const std::uint64_t offset : placement.relocations.back()) {
        if (placement.code.compare(offset, field.size, before_.bytes, field.offset, field.size) ==
            0)
          continue;
        placement.code.replace(offset, field.size, before_.bytes, field.offset, field.size);
        placement.notes.push_back(
            fmt::format("{}: the number is ignored, since the driver puts {} there",
                        file_.place_of(instruction_at(after_, offset)), field.symbol));
      }
    }
    return placement;
  }

 private:
  Result<std::uint64_t> place_entry(std::uint64_t offset,
                                    const inspect::Anchors::Entry& entry) const {
    const auto label = file_.labels.find(entry.label);
    const auto found =
        label != file_.labels.end() ? after_.offset_of(label->second) : unchanged_.find(offset, 0);
    if (!found && entry.label == inspect::entry_label) return std::uint64_t{0};
    if (!found || *found >= after_.bytes.size() ||
        after_.offset_of(instruction_at(after_, *found)) != *found) {
      return make_error(
          ErrorKind::invalid_argument,
          "{}: the binary points to byte {} of the old code; put the label '{}:' before the "
          "instruction that takes its place, as 'oclze inspect --asm' shows it",
          file_.name, offset, entry.label);
    }
    if (entry.starts_threads && *found % cache_line != 0) {
      return make_error(
          ErrorKind::invalid_argument,
          "{}: threads start at {}, so it must lie at a multiple of {} bytes; add {} bytes "
          "before it (a nop has 16, and a compacted instruction 8)",
          file_.place_of(instruction_at(after_, *found)), entry.label, cache_line,
          cache_line - *found % cache_line);
    }
    return *found;
  }

  Result<std::vector<std::uint64_t>> place_relocation(std::size_t number,
                                                      const inspect::Relocation& field) const {
    const std::size_t old_instruction = instruction_at(before_, field.offset);
    const std::uint64_t old_offset = before_.offset_of(old_instruction);
    std::vector<std::size_t> instructions;
    if (const auto marked = file_.marks.find(number); marked != file_.marks.end()) {
      instructions = marked->second;
    } else if (const auto found = unchanged_.find(
                   old_offset, before_.offset_of(old_instruction + 1) - old_offset)) {
      instructions.push_back(instruction_at(after_, *found));
    } else {
      return make_error(ErrorKind::invalid_argument,
                        "{0}: the driver puts {1} into an instruction; write '{2}{3}' after that "
                        "instruction, or '{2}{3} {4}' on a line of its own",
                        file_.name, field.symbol, inspect::relocation_mark, number, gone_word);
    }
    std::vector<std::uint64_t> offsets;
    offsets.reserve(instructions.size());
    const isa::Instruction& original = before_.listing.instructions[old_instruction];
    for (const std::size_t i : instructions) {
      offsets.push_back(after_.offset_of(i) + field.offset - old_offset);
      if (has_same_form(original, after_.listing.instructions[i]) &&
          offsets.back() + field.size <= after_.offset_of(i + 1))
        continue;
      return make_error(ErrorKind::invalid_argument,
                        "{}: relocation {} needs an instruction of the same form as '{}'",
                        file_.place_of(i), number, join(split(original.text, " "), " "));
    }
    return offsets;
  }

  const inspect::Anchors& anchors_;
  const Code& before_;
  const Code& after_;
  const AsmFile& file_;
  UnchangedParts unchanged_;
};

}  // namespace

std::uint64_t Code::offset_of(std::size_t instruction) const {
  return instruction < listing.instructions.size() ? listing.instructions[instruction].offset
                                                   : bytes.size();
}

std::uint64_t Placement::moved(std::uint64_t old_offset) const {
  const auto found = offsets.lower_bound(old_offset);
  return found != offsets.end() ? found->second : code.size();
}

std::string Placement::padded_code() const {
  constexpr std::uint64_t prefetched = 128;
  std::string padded = code;
  padded.resize(divide_up(code.size() + prefetched, cache_line) * cache_line);
  return padded;
}

Result<Placement> place_anchors(const inspect::Anchors& anchors, const Code& before,
                                const Code& after, const AsmFile& file) {
  for (const inspect::Relocation& field : anchors.relocations) {
    if (field.offset < before.bytes.size() && field.size <= before.bytes.size() - field.offset &&
        !before.listing.instructions.empty())
      continue;
    return make_error(ErrorKind::invalid_argument,
                      "the binary is damaged: a relocation lies outside the code");
  }
  return Placer(anchors, before, after, file).place();
}

}  // namespace oclze::assemble
