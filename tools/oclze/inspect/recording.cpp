// Joins a recording's launches to the builds in its dump.
#include <map>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "dump/layout.hpp"
#include "inspect/formats.hpp"
#include "inspect/inspect.hpp"
#include "recording/model.hpp"
#include "trace/folder.hpp"

namespace oclze::inspect {
namespace {

// The totals do not come from the rows of group sizes, since sampling may never have timed one.
constexpr recording::Grouping for_totals{.by_build = true};
constexpr recording::Grouping for_group_sizes{.by_build = true, .by_group_size = true};

void add_launches(const recording::Row& row, Kernel& kernel) {
  if (!kernel.resources.simd_width) kernel.resources.simd_width = row.simd_width;
  Use& use = kernel.use ? *kernel.use : kernel.use.emplace();
  use.calls += row.stats.calls;
  use.estimated |= row.stats.estimate.has_value();
  if (const auto total = row.warm_total_ns())
    use.total_ns = saturating_add(use.total_ns.value_or(0), *total);
}

using Identity = std::pair<std::string, std::optional<std::string>>;

Identity identity_of(const recording::Row& row) {
  if (row.builds.empty()) return {row.symbol, std::nullopt};
  return {row.symbol, to_hex(*row.builds.begin())};
}

/// Gives the group size in which each kernel spent the most time.
std::map<Identity, std::uint64_t> main_group_sizes(const recording::Summary& summary) {
  std::map<Identity, std::uint64_t> sizes;
  for (const recording::Row* row : summary.rows_of(trace::Activity::kernel)) {
    if (!row->shape || !row->shape->local) continue;
    const Range& local = *row->shape->local;
    sizes.emplace(identity_of(*row), local[0] * local[1] * local[2]);
  }
  return sizes;
}

}  // namespace

std::vector<recording::Grouping> needed_summaries() { return {for_totals, for_group_sizes}; }

Result<void> read_recording(const fs::path& folder, const recording::Model& model,
                            Inspection& inspection) {
  const recording::Summary& summary = model.summary(for_totals);
  OCLZE_TRY(read_builds(folder / trace::layout::dump / dump::layout::builds, inspection));
  for (const auto& note : summary.notes) inspection.note(note);

  Kernels& kernels = inspection.kernels;
  std::map<Identity, std::size_t> positions;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    positions[{kernels[i].symbol, kernels[i].build}] = i;
    kernels[i].use.emplace();
  }
  for (const recording::Row* row : summary.rows_of(trace::Activity::kernel)) {
    const auto [place, is_new] = positions.try_emplace(identity_of(*row), kernels.size());
    if (is_new) {
      kernels.push_back({.symbol = row->symbol, .build = place->first.second});
      inspection.note(
          "some kernels' builds were not dumped; 'oclze run --dump' keeps their code and "
          "resources");
    }
    add_launches(*row, kernels[place->second]);
  }
  for (const auto& [identity, size] : main_group_sizes(model.summary(for_group_sizes))) {
    const auto place = positions.find(identity);
    if (place != positions.end() && !kernels[place->second].group_size)
      kernels[place->second].group_size = size;
  }
  const double all_ns = summary.warm_kernel_ns();
  for (Kernel& kernel : kernels) {
    if (kernel.use->total_ns && all_ns > 0)
      kernel.use->share = static_cast<double>(*kernel.use->total_ns) / all_ns;
  }
  return {};
}

}  // namespace oclze::inspect
