#include "isa/liveness.hpp"

#include <algorithm>
#include <map>

namespace oclze::isa {
namespace {

/// Has a bit for each byte of each register.
using RegisterSet = std::vector<std::uint64_t>;

/// Adds `more` to `set`, and says whether that changed it.
bool merge(RegisterSet& set, const RegisterSet& more) {
  std::uint64_t added = 0;
  for (std::size_t i = 0; i < set.size(); ++i) {
    added |= more[i] & ~set[i];
    set[i] |= more[i];
  }
  return added != 0;
}

class Liveness {
 public:
  Liveness(const Listing& listing, const std::vector<Operation>& operations,
           const std::vector<Block>& blocks, std::uint32_t register_bytes)
      : code_(listing.instructions),
        operations_(operations),
        blocks_(blocks),
        whole_(UINT64_MAX >> (64 - register_bytes)) {
    std::uint32_t registers = 0;
    for (const Instruction& instruction : code_) {
      for (const auto* uses : {&instruction.reads, &instruction.writes}) {
        for (const RegisterUse& use : *uses) registers = std::max(registers, use.number + 1);
      }
    }
    empty_.resize(registers);
    link_calls();
  }

  std::vector<std::uint32_t> count() const {
    const auto live_out = find_live_out();
    const auto first_set = find_first_set();
    std::vector<std::uint32_t> counts(code_.size());
    for (std::size_t b = 0; b < blocks_.size(); ++b) {
      RegisterSet live = live_out[b];
      for (std::size_t i = blocks_[b].end; i-- > blocks_[b].first;) {
        const auto held = [&] {
          std::uint32_t sum = 0;
          for (std::size_t r = 0; r < live.size(); ++r)
            sum += live[r] != 0 && first_set[r] <= i ? 1 : 0;
          return sum;
        };
        const RegisterSet after = live;
        for (const RegisterUse& use : code_[i].writes) live[use.number] |= use.bytes & whole_;
        counts[i] = held();
        live = after;
        step_back(i, live);
        counts[i] = std::max(counts[i], held());
      }
    }
    return counts;
  }

 private:
  /// Has a call lead to its function, and that function's returns to what follows each call of it.
  void link_calls() {
    std::map<std::size_t, std::vector<std::size_t>> after_calls;
    successors_.reserve(blocks_.size());
    for (const Block& block : blocks_) {
      successors_.push_back(block.successors);
      if (!block.callee) continue;
      auto& places = after_calls[*block.callee];
      places.insert(places.end(), block.successors.begin(), block.successors.end());
      successors_.back() = {*block.callee};
    }
    for (std::size_t b = 0; b < blocks_.size(); ++b) {
      const auto next_function = after_calls.upper_bound(b);
      if (code_[blocks_[b].end - 1].opcode != "ret" || next_function == after_calls.begin())
        continue;
      const auto& places = std::prev(next_function)->second;
      successors_[b].insert(successors_[b].end(), places.begin(), places.end());
    }
  }

  /// A write under a condition keeps some of the old value. Selections and fills have conditions
  /// that do not, and so has what the compiler marks "any" for GPUs whose EUs run in pairs.
  bool replaces_value(std::size_t i) const {
    const Instruction& it = code_[i];
    return !it.is_conditional() || it.opcode == "sel" || operations_[i].kind == Kind::fill ||
           it.predicate.find(".any") != std::string::npos;
  }

  /// Turns what is live after an instruction into what is live before it.
  void step_back(std::size_t i, RegisterSet& live) const {
    if (replaces_value(i)) {
      for (const RegisterUse& use : code_[i].writes) live[use.number] &= ~use.bytes;
    }
    for (const RegisterUse& use : code_[i].reads) live[use.number] |= use.bytes & whole_;
  }

  std::vector<RegisterSet> find_live_out() const {
    std::vector<RegisterSet> live_in(blocks_.size(), empty_);
    std::vector<RegisterSet> live_out(blocks_.size(), empty_);
    for (bool is_first = true, has_changed = true; has_changed; is_first = false) {
      has_changed = false;
      for (std::size_t b = blocks_.size(); b-- > 0;) {
        bool has_grown = is_first;
        for (const std::size_t next : successors_[b])
          has_grown |= merge(live_out[b], live_in[next]);
        if (!has_grown) continue;
        live_in[b] = live_out[b];
        for (std::size_t i = blocks_[b].end; i-- > blocks_[b].first;) step_back(i, live_in[b]);
        has_changed = true;
      }
    }
    return live_out;
  }

  /// Gives the instruction from which each register holds anything. That is 0 for those that the
  /// hardware fills, which are read before they are written.
  std::vector<std::size_t> find_first_set() const {
    std::vector<std::size_t> first(empty_.size(), SIZE_MAX);
    for (std::size_t i = 0; i < code_.size(); ++i) {
      for (const RegisterUse& use : code_[i].reads) {
        if (first[use.number] == SIZE_MAX) first[use.number] = 0;
      }
      for (const RegisterUse& use : code_[i].writes)
        first[use.number] = std::min(first[use.number], i);
    }
    return first;
  }

  const std::vector<Instruction>& code_;
  const std::vector<Operation>& operations_;
  const std::vector<Block>& blocks_;
  std::uint64_t whole_;
  RegisterSet empty_;
  std::vector<std::vector<std::size_t>> successors_;
};

}  // namespace

std::vector<std::uint32_t> live_registers(const Listing& listing,
                                          const std::vector<Operation>& operations,
                                          const std::vector<Block>& blocks,
                                          std::uint32_t register_bytes) {
  return Liveness(listing, operations, blocks, register_bytes).count();
}

}  // namespace oclze::isa
