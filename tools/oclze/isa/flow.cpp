#include "isa/flow.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "isa/operation.hpp"

namespace oclze::isa {
namespace {

using Edges = std::vector<std::vector<std::size_t>>;

bool falls_through(const Instruction& last) {
  if (last.ends_thread()) return false;
  const bool may_be_unconditional = is_branch(last) && !is_call(last) && last.opcode != "if" &&
                                    last.opcode != "brc" && last.opcode != "brd";
  return !may_be_unconditional || last.is_conditional();
}

/// A branch may name two labels: where the thread goes if no work-item is left, and where the
/// work-items that branch go on. An `if` or an `else` sends them to its first.
std::string_view target_of(const Instruction& branch) {
  if (branch.operands.empty()) return "";
  const bool takes_first = branch.opcode == "if" || branch.opcode == "else";
  return takes_first ? branch.operands.front() : branch.operands.back();
}

/// Gives each block that a depth-first search meets again, with the blocks that lead back to it.
/// Also marks the blocks that the search starts from.
std::map<std::size_t, std::vector<std::size_t>> back_edges(const std::vector<Block>& blocks,
                                                           std::vector<bool>& is_root) {
  enum class State : std::uint8_t { unseen, open, done };
  std::vector<State> states(blocks.size());
  std::map<std::size_t, std::vector<std::size_t>> latches;
  for (std::size_t root = 0; root < blocks.size(); ++root) {
    if (states[root] != State::unseen) continue;
    is_root[root] = true;
    states[root] = State::open;
    std::vector<std::pair<std::size_t, std::size_t>> path{{root, 0}};
    while (!path.empty()) {
      const auto [block, taken] = path.back();
      if (taken == blocks[block].successors.size()) {
        states[block] = State::done;
        path.pop_back();
        continue;
      }
      ++path.back().second;
      const std::size_t next = blocks[block].successors[taken];
      if (states[next] == State::open) latches[next].push_back(block);
      if (states[next] != State::unseen) continue;
      states[next] = State::open;
      path.emplace_back(next, 0);
    }
  }
  return latches;
}

/// Gives the blocks that reach a latch without passing the header.
std::set<std::size_t> body_of(std::size_t header, std::vector<std::size_t> pending,
                              const Edges& predecessors) {
  std::set<std::size_t> body{header};
  while (!pending.empty()) {
    const std::size_t block = pending.back();
    pending.pop_back();
    if (body.insert(block).second)
      pending.insert(pending.end(), predecessors[block].begin(), predecessors[block].end());
  }
  return body;
}

}  // namespace

std::vector<Block> blocks_of(const Listing& listing) {
  std::vector<Block> blocks;
  std::map<std::string_view, std::size_t> labelled;
  bool starts_block = true;
  for (std::size_t i = 0; i < listing.instructions.size(); ++i) {
    const Instruction& instruction = listing.instructions[i];
    if (starts_block || !instruction.labels.empty()) blocks.push_back({i});
    for (const std::string& label : instruction.labels) labelled[label] = blocks.size() - 1;
    blocks.back().end = i + 1;
    starts_block = is_branch(instruction) || instruction.ends_thread();
  }
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Instruction& last = listing.instructions[blocks[i].end - 1];
    if (falls_through(last) && i + 1 < blocks.size()) blocks[i].successors.push_back(i + 1);
    const auto target = is_branch(last) ? labelled.find(target_of(last)) : labelled.end();
    if (target == labelled.end()) continue;
    if (is_call(last)) {
      blocks[i].callee = target->second;
    } else {
      blocks[i].successors.push_back(target->second);
    }
  }
  return blocks;
}

std::vector<BlockLoop> loops_of(const std::vector<Block>& blocks) {
  Edges predecessors(blocks.size());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    for (const std::size_t next : blocks[i].successors) predecessors[next].push_back(i);
  }
  std::vector<bool> is_root(blocks.size());
  std::vector<std::uint32_t> depths(blocks.size());
  std::vector<BlockLoop> loops;
  for (const auto& [header, latches] : back_edges(blocks, is_root)) {
    const auto body = body_of(header, latches, predecessors);
    // The function's start lies in the body if there is a way in past the header.
    const auto is_way_in = [&, own = header](std::size_t block) {
      return is_root[block] && block < own;
    };
    if (std::ranges::any_of(body, is_way_in)) continue;
    for (const std::size_t block : body) ++depths[block];
    loops.push_back({header, std::ranges::max(latches), {body.begin(), body.end()}});
  }
  for (BlockLoop& loop : loops) loop.depth = depths[loop.header];
  return loops;
}

}  // namespace oclze::isa
