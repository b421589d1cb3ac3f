// Joins a recording's launches to the builds in its dump.
#include <map>

#include "base/error.hpp"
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
  // The most expensive shape comes first.
  if (!kernel.group_size && row.shape && row.shape->local) {
    const Range& local = *row.shape->local;
    kernel.group_size = local[0] * local[1] * local[2];
  }
  if (!kernel.resources.simd_width) kernel.resources.simd_width = row.simd_width;
  Use& use = kernel.use ? *kernel.use : kernel.use.emplace();
  use.calls += row.stats.calls;
  use.estimated |= row.stats.estimate.has_value();
  if (const auto total = warm_total(row))
    use.total_ns = saturating_add(use.total_ns.value_or(0), *total);
}

}  // namespace

Result<void> read_recording(const fs::path& folder, Inspection& inspection) {
  const auto summary = OCLZE_TRY(report::summarize(folder, {.by_shape = true, .by_build = true}));
  OCLZE_TRY(read_dump(folder / trace::layout::dump, inspection));
  for (const auto& note : summary.notes) inspection.note(note);

  Kernels& kernels = inspection.kernels;
  std::map<std::pair<std::string, std::optional<std::string>>, std::size_t> positions;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    positions[{kernels[i].symbol, kernels[i].build}] = i;
    kernels[i].use.emplace();
  }
  double all_ns = 0;
  for (const report::Row* row : summary.rows_of(trace::Activity::kernel)) {
    std::optional<std::string> build;
    if (!row->builds.empty()) build = fmt::format("{:016x}", *row->builds.begin());
    const auto [place, is_new] = positions.try_emplace({row->symbol, build}, kernels.size());
    if (is_new) {
      kernels.push_back({.symbol = row->symbol, .build = build});
      inspection.note(
          "some kernels' builds were not dumped; 'oclze run --dump' keeps their code and "
          "resources");
    }
    add_launches(*row, kernels[place->second]);
    all_ns += static_cast<double>(warm_total(*row).value_or(0));
  }
  for (Kernel& kernel : kernels) {
    if (kernel.use->total_ns && all_ns > 0)
      kernel.use->share = static_cast<double>(*kernel.use->total_ns) / all_ns;
  }
  return {};
}

}  // namespace oclze::inspect
