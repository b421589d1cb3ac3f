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
constexpr recording::Grouping for_totals{};
constexpr recording::Grouping for_group_sizes{.by_group_size = true};

/// Gives the group size in which each variant spent the most time.
std::map<const recording::Variant*, std::uint64_t> main_group_sizes(
    const recording::Summary& summary) {
  std::map<const recording::Variant*, std::uint64_t> sizes;
  for (const recording::Row* row : summary.rows_of(trace::Activity::kernel)) {
    if (!row->shape || !row->shape->local) continue;
    const Range& local = *row->shape->local;
    sizes.emplace(row->variant.get(), local[0] * local[1] * local[2]);
  }
  return sizes;
}

void add_launches(const recording::Row& row, double all_ns, Kernel& kernel) {
  if (!kernel.resources.simd_width) kernel.resources.simd_width = row.simd_width;
  if (!kernel.options && row.variant->input) kernel.options = row.variant->input->options;
  kernel.label = row.variant->label;
  Use& use = kernel.use.emplace(Use{.calls = row.stats.calls,
                                    .total_ns = row.warm_total_ns(),
                                    .estimated = row.stats.estimate.has_value(),
                                    .variant = row.variant});
  if (use.total_ns && all_ns > 0) use.share = static_cast<double>(*use.total_ns) / all_ns;
}

}  // namespace

std::vector<recording::Grouping> needed_summaries() { return {for_totals, for_group_sizes}; }

Result<void> read_recording(const fs::path& folder, const recording::Model& model,
                            Inspection& inspection) {
  const recording::Summary& summary = model.summary(for_totals);
  OCLZE_TRY(read_builds(folder / trace::layout::dump / dump::layout::builds, inspection));
  for (const auto& note : summary.notes) inspection.note(note);

  Kernels dumped = std::exchange(inspection.kernels, {});
  std::map<std::pair<std::string, std::optional<std::string>>, Kernel*> by_build;
  for (Kernel& kernel : dumped) by_build[{kernel.symbol, kernel.build}] = &kernel;
  std::set<const Kernel*> launched;
  const auto group_sizes = main_group_sizes(model.summary(for_group_sizes));
  const double all_ns = summary.warm_kernel_ns();
  for (const recording::Row* row : summary.rows_of(trace::Activity::kernel)) {
    // Two devices of one model share a build, so each variant takes a copy.
    Kernel& kernel = inspection.kernels.emplace_back(Kernel{.symbol = row->symbol});
    for (const std::uint64_t id : row->builds) {
      const auto found = by_build.find({row->symbol, to_hex(id)});
      if (found == by_build.end()) continue;
      launched.insert(found->second);
      if (!kernel.is_dumped) kernel = *found->second;
    }
    if (!kernel.is_dumped)
      inspection.note(
          "some kernels' builds were not dumped; 'oclze run --dump' keeps their code and "
          "resources");
    add_launches(*row, all_ns, kernel);
    const auto size = group_sizes.find(row->variant.get());
    if (size != group_sizes.end() && !kernel.group_size) kernel.group_size = size->second;
  }
  for (Kernel& kernel : dumped) {
    kernel.use.emplace();
    if (!launched.contains(&kernel)) inspection.kernels.push_back(std::move(kernel));
  }
  return {};
}

}  // namespace oclze::inspect
