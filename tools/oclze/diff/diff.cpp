#include "diff/diff.hpp"

#include <algorithm>
#include <cmath>

#include "base/add_once.hpp"
#include "base/error.hpp"
#include "diff/faults.hpp"
#include "names/demangle.hpp"
#include "trace/folder.hpp"

namespace oclze::diff {
namespace {

using recording::Row;
using recording::Variant;

/// What one side's recording says. It is empty if that side is no recording.
struct Run {
  std::optional<recording::Model> model;
  std::map<const Variant*, VariantTimes> times;
  std::map<const Variant*, const Row*> rows;

  const recording::Summary* summary() const { return model ? &model->summary({}) : nullptr; }
};

Result<void> read_run(const fs::path& path, Run& run) {
  if (!trace::check_recording(path)) return {};
  recording::Needs needs{inspect::needed_summaries()};
  needs.summaries.push_back(for_times);
  run.model = OCLZE_TRY(recording::read_model(path, needs));
  run.times = times_of(run.model->summary(for_times));
  for (const Row* row : run.summary()->rows_of(trace::Activity::kernel))
    run.rows[row->variant.get()] = row;
  return {};
}

const Variant* variant_of(const std::optional<Kernel>& kernel) {
  return kernel ? kernel->variant() : nullptr;
}

/// Gives the times of the kernel, or with `whole_name` those of all variants of its name.
VariantTimes times_in(const Run& run, const Kernel& kernel, bool whole_name) {
  if (!whole_name) {
    const auto found = run.times.find(kernel.variant());
    return found != run.times.end() ? found->second : VariantTimes();
  }
  VariantTimes all;
  for (const auto& [variant, times] : run.times) {
    if (run.rows.at(variant)->symbol != kernel.symbol) continue;
    for (const auto& [work, launches] : times) all[work].add(launches);
  }
  return all;
}

void compare_times(const Run& was, const Run& is, Pair& pair) {
  const Variant* before = variant_of(pair.before);
  const Variant* after = variant_of(pair.after);
  if (before == nullptr || after == nullptr) return;
  // A recording of version 1 without a dump has all variants of a name in one.
  const auto is_mixed = [](const Variant* variant) { return !variant->input && !variant->build; };
  const bool whole_name = is_mixed(before) != is_mixed(after);
  const VariantTimes old_times = times_in(was, *pair.before, whole_name);
  const VariantTimes new_times = times_in(is, *pair.after, whole_name);
  if (!old_times.empty() && !new_times.empty())
    pair.time = diff::compare_times(old_times, new_times);
}

void add_rows(const Row* was, const Row* is, TotalChange& change) {
  const auto add = [](const Row* row, std::uint64_t& ns, std::uint64_t& calls) {
    if (row == nullptr) return;
    ns = saturating_add(ns, row->total_ns());
    calls += row->stats.calls;
  };
  add(was, change.old_ns, change.old_calls);
  add(is, change.new_ns, change.new_calls);
}

void compare_totals(const Run& was, const Run& is, Diff& diff) {
  TotalChange total{.old_ns = was.summary()->stage_totals().executed_ns,
                    .new_ns = is.summary()->stage_totals().executed_ns};
  if (total.old_ns == 0 || total.new_ns == 0) return;
  diff.total = total;
  const auto row_of = [](const Run& run, const std::optional<Kernel>& kernel) {
    return variant_of(kernel) != nullptr ? run.rows.at(kernel->variant()) : nullptr;
  };
  for (const Pair& pair : diff.kernels) {
    const Row* before = row_of(was, pair.before);
    const Row* after = row_of(is, pair.after);
    add_rows(before, after, diff.parts.emplace_back(TotalChange{name_of(pair.either())}));
    if (before == nullptr || after == nullptr || !before->stats.cold_ns || !after->stats.time)
      continue;
    const std::uint64_t still_paid = after->stats.cold_ns.value_or(after->stats.time->max_ns);
    diff.old_warm_up_ns += *before->stats.cold_ns - std::min(*before->stats.cold_ns, still_paid);
  }
  std::map<std::string, TotalChange> others;
  for (const Run* run : {&was, &is}) {
    for (const Row& row : run->summary()->rows) {
      if (row.variant || !runs_on_queue(row.activity)) continue;
      others[row.name].name = row.name;
      add_rows(run == &was ? &row : nullptr, run == &is ? &row : nullptr, others[row.name]);
    }
  }
  for (const auto& [name, change] : others) diff.parts.push_back(change);
  std::erase_if(diff.parts, [](const TotalChange& part) { return part.old_ns == part.new_ns; });
  std::ranges::stable_sort(diff.parts, std::greater(),
                           [](const TotalChange& part) { return std::abs(part.change_ns()); });
}

bool has_other_code(const Kernel& before, const Kernel& after) {
  if (!before.isa.empty() && !after.isa.empty()) return !have_same_code(before, after);
  return before.assembly && after.assembly && before.assembly != after.assembly;
}

/// Disassembles only the kernels whose code differs.
void compare_code(Diff& diff, bool with_assembly) {
  std::vector<Kernel*> differing;
  for (Pair& pair : diff.kernels) {
    pair.has_other_code = pair.before && pair.after && has_other_code(*pair.before, *pair.after);
    if (pair.has_other_code) differing.insert(differing.end(), {&*pair.before, &*pair.after});
  }
  add_once(diff.notes, inspect::disassemble(differing));
  for (Pair& pair : diff.kernels) {
    if (!pair.has_other_code || !pair.before->assembly || !pair.after->assembly) continue;
    if (pair.before->analysis && pair.after->analysis)
      pair.mix = mix_changes(*pair.before->analysis, *pair.after->analysis);
    if (!with_assembly) continue;
    const auto changes = assembly_changes(*pair.before, *pair.after);
    pair.assembly = if_known(changes);
    if (!changes) add_once(diff.notes, changes.error().message);
  }
}

/// Keeps the kernels that match on either side.
Result<void> select_pairs(std::vector<Pair>& pairs, const std::string& pattern) {
  Kernels names;
  names.reserve(pairs.size());
  for (const Pair& pair : pairs) names.push_back({pair.either().symbol});
  OCLZE_TRY(inspect::select(names, pattern));
  std::erase_if(pairs,
                [&](const Pair& pair) { return !matches_any({pattern}, pair.either().symbol); });
  return {};
}

}  // namespace

Result<Diff> compare(const fs::path& before, const fs::path& after, const inspect::Request& request,
                     bool with_assembly) {
  Run old_run;
  Run new_run;
  const auto read = [&](const fs::path& path, Run& run) -> Result<inspect::Inspection> {
    OCLZE_TRY(read_run(path, run));
    return inspect::inspect(path, request, run.model ? &*run.model : nullptr);
  };
  auto was = OCLZE_TRY(read(before, old_run));
  auto is = OCLZE_TRY(read(after, new_run));
  inspect::shorten_names({&was.kernels, &is.kernels});
  for (auto& note : is.notes) was.note(std::move(note));
  Diff result{.kernels = match(std::move(was.kernels), std::move(is.kernels)),
              .notes = std::move(was.notes),
              .incomplete = was.incomplete || is.incomplete,
              .more_builds_fail = is.failed_builds > was.failed_builds};
  if (new_run.model) {
    result.faults = faults_of(old_run.summary(), *new_run.summary());
    result.was_sampled_automatically = new_run.summary()->was_sampled_automatically;
  }
  if (old_run.model && new_run.model) {
    for (Pair& pair : result.kernels) compare_times(old_run, new_run, pair);
    compare_totals(old_run, new_run, result);
  }
  if (request.kernel) OCLZE_TRY(select_pairs(result.kernels, *request.kernel));
  compare_code(result, with_assembly);
  return result;
}

}  // namespace oclze::diff
