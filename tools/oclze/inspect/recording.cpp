// Joins a recording's launches to the builds in its dump.
#include <map>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "dump/layout.hpp"
#include "inspect/formats.hpp"
#include "profile/extrapolation.hpp"
#include "report/summary.hpp"
#include "trace/folder.hpp"

namespace oclze::inspect {
namespace {

std::optional<std::uint64_t> warm_total(const report::Row& row) {
  const auto warm = projected(row.stats, row.stats.warm);
  return warm ? std::optional(warm->total_ns) : std::nullopt;
}

void add_launches(const report::Row& row, Kernel& kernel) {
  if (!kernel.resources.simd_width) kernel.resources.simd_width = row.simd_width;
  Use& use = kernel.use ? *kernel.use : kernel.use.emplace();
  use.calls += row.stats.calls;
  use.estimated |= row.stats.estimate.has_value();
  if (const auto total = warm_total(row))
    use.total_ns = saturating_add(use.total_ns.value_or(0), *total);
}

using Identity = std::pair<std::string, std::optional<std::string>>;

Identity identity_of(const report::Row& row) {
  if (row.builds.empty()) return {row.symbol, std::nullopt};
  return {row.symbol, to_hex(*row.builds.begin())};
}

/// Apart from the totals, since sampling may never have timed a shape.
Result<std::map<Identity, std::uint64_t>> main_group_sizes(const fs::path& folder) {
  const auto summary = OCLZE_TRY(report::summarize(folder, {.by_shape = true, .by_build = true}));
  std::map<Identity, std::uint64_t> sizes;
  for (const report::Row* row : summary.rows_of(trace::Activity::kernel)) {  // The dearest first.
    if (!row->shape || !row->shape->local) continue;
    const Range& local = *row->shape->local;
    sizes.emplace(identity_of(*row), local[0] * local[1] * local[2]);
  }
  return sizes;
}

}  // namespace

Result<void> read_recording(const fs::path& folder, Inspection& inspection) {
  const auto summary = OCLZE_TRY(report::summarize(folder, {.by_build = true}));
  OCLZE_TRY(read_builds(folder / trace::layout::dump / dump::layout::builds, inspection));
  for (const auto& note : summary.notes) inspection.note(note);

  Kernels& kernels = inspection.kernels;
  std::map<Identity, std::size_t> positions;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    positions[{kernels[i].symbol, kernels[i].build}] = i;
    kernels[i].use.emplace();
  }
  double all_ns = 0;
  for (const report::Row* row : summary.rows_of(trace::Activity::kernel)) {
    const auto [place, is_new] = positions.try_emplace(identity_of(*row), kernels.size());
    if (is_new) {
      kernels.push_back({.symbol = row->symbol, .build = place->first.second});
      inspection.note(
          "some kernels' builds were not dumped; 'oclze run --dump' keeps their code and "
          "resources");
    }
    add_launches(*row, kernels[place->second]);
    all_ns += static_cast<double>(warm_total(*row).value_or(0));
  }
  for (const auto& [identity, size] : OCLZE_TRY(main_group_sizes(folder))) {
    const auto place = positions.find(identity);  // A running program may have added kernels since.
    if (place != positions.end() && !kernels[place->second].group_size)
      kernels[place->second].group_size = size;
  }
  for (Kernel& kernel : kernels) {
    if (kernel.use->total_ns && all_ns > 0)
      kernel.use->share = static_cast<double>(*kernel.use->total_ns) / all_ns;
  }
  return {};
}

}  // namespace oclze::inspect
