#include "isa/analysis.hpp"

#include "isa/liveness.hpp"

namespace oclze::isa {

Analysis analyse(const Listing& listing, const KernelTraits& traits) {
  const auto operations = classify(listing, traits);
  const auto blocks = blocks_of(listing);
  const auto live = live_registers(listing, operations, blocks, traits.register_bytes);
  Analysis analysis;
  analysis.steps.reserve(operations.size());
  for (std::size_t i = 0; i < operations.size(); ++i) {
    ++analysis.mix[operations[i]];
    analysis.steps.push_back({listing.instructions[i].offset, operations[i].kind, live[i]});
  }
  for (const BlockLoop& found : loops_of(blocks)) {
    const auto& labels = listing.instructions[blocks[found.header].first].labels;
    Loop& loop = analysis.loops.emplace_back(
        Loop{labels.empty() ? "" : labels.front(), found.depth, blocks[found.latch].end - 1});
    for (const std::size_t block : found.blocks) {
      for (std::size_t i = blocks[block].first; i < blocks[block].end; ++i)
        ++loop.mix[operations[i]];
    }
  }
  return analysis;
}

std::uint64_t total_of(const Mix& mix) {
  std::uint64_t total = 0;
  for (const auto& [operation, count] : mix) total += count;
  return total;
}

std::uint64_t count_of(const Mix& mix, Kind kind) {
  std::uint64_t total = 0;
  for (const auto& [operation, count] : mix) total += operation.kind == kind ? count : 0;
  return total;
}

}  // namespace oclze::isa
