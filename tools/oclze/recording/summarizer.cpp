#include "recording/summarizer.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "names/demangle.hpp"
#include "profile/sampler.hpp"
#include "recording/labels.hpp"

namespace oclze::recording {
namespace {

/// Rounds the later axes down to powers of two, and the number of work-items to six leading bits.
Range rounded(const Range& size) {
  const std::size_t rows = std::bit_floor(std::max<std::size_t>(size[1], 1));
  const std::size_t layers = std::bit_floor(std::max<std::size_t>(size[2], 1));
  const std::size_t columns = size[0] * size[1] * size[2] / rows / layers;
  const std::size_t unit = std::max<std::size_t>(std::bit_floor(columns) / 32, 1);
  return {(columns + unit / 2) / unit * unit, rows, layers};
}

std::optional<LaunchShape> shape_under(Grouping grouping, const trace::Site& site) {
  if (grouping.by_shape) return site.shape;
  if (grouping.by_work && site.shape) return LaunchShape{rounded(site.shape->global)};
  if (!grouping.by_group_size || !site.shape || !site.shape->local) return std::nullopt;
  return LaunchShape{*site.shape->local, site.shape->local};
}

void rank(std::vector<Row>& rows) {
  std::ranges::stable_sort(rows, {},
                           [](const Row& row) { return std::tie(row.activity, row.label()); });
  std::ranges::stable_sort(rows, costs_more, &Row::stats);
}

}  // namespace

void Summarizer::begin_process(const trace::Process& process) {
  process_ = &process;
  // A process has a file from before each exec, and ends only once.
  std::erase_if(summary_.abrupt_ends, [&](const AbruptEnd& end) {
    return end.process.pid == process.pid && end.process.host == process.host &&
           end.in_flight.empty() && end.process.ending.kind == process.ending.kind;
  });
  if (process.ending.is_abrupt()) summary_.abrupt_ends.push_back({process});
  if (process.rank) summary_.ranks.insert(*process.rank);
}

trace::CommandSink Summarizer::sink_for(const trace::Site& site) {
  OpenRow* open = row_for(site);
  if (open == nullptr) return {};
  return [this, open, class_of_shape = site.shape ? size_class_of(*site.shape) : std::uint8_t{0},
          work = hash_of(site.shape)](const trace::Command& command) {
    const std::uint8_t size_class = command.bytes ? size_class_of(*command.bytes) : class_of_shape;
    summary_.was_sampled_automatically |= command.pick == Pick::passed_over && command.level > 0;
    open->add(command, {command.pick, command.level, size_class}, work, process_->rank);
    note_for_process(command, open->row());
  };
}

void Summarizer::end_process() {
  for (OpenRow* open : std::exchange(rows_of_process_, {})) open->end_process();
}

std::optional<std::size_t> Summarizer::row_id(const trace::Site& site) {
  const OpenRow* open = row_for(site);
  return open != nullptr ? std::optional(open->row().id) : std::nullopt;
}

OpenRow* Summarizer::row_for(const trace::Site& site) {
  // A tile's share of a launch is already part of that launch's own record.
  if (site.tile && !grouping_.by_tile) return nullptr;
  summary_.has_level_zero |= site.api == Api::level_zero;

  const bool is_pooled = !shapes_.keeps(site);
  Row fresh{.activity = site.activity,
            .symbol = site.name,
            .shape = is_pooled ? std::nullopt : shape_under(grouping_, site),
            .tile = site.tile,
            .has_other_shapes = is_pooled,
            .simd_width = site.simd_width,
            .direction = site.direction,
            .id = rows_.size()};
  const auto variant = catalogue_.variant_of(site);
  Key key{site.activity, site.name, site.direction, variant.get(), fresh.qualifiers()};
  auto place = rows_.find(key);
  if (place == rows_.end()) {
    const auto [name, is_new] = demangled_.try_emplace(site.name);
    if (is_new) name->second = demangled(site.name);
    fresh.name = name->second;
    fresh.variant = variant;
    place = rows_.emplace(std::move(key), std::move(fresh)).first;
  }
  place->second.add_site(site);
  rows_of_process_.insert(&place->second);
  return &place->second;
}

void Summarizer::note_for_process(const trace::Command& command, const Row& row) {
  if (!row.tile)
    summary_.only_counted = saturating_add(summary_.only_counted, command.only_counted);
  if (command.unfinished() && process_->ending.is_abrupt())
    ++summary_.abrupt_ends.back().in_flight[row.name];
  if (command.state != trace::State::timed) return;
  const std::uint64_t end_ns = command.times.end_ns;
  summary_.traced_ns =
      std::max(summary_.traced_ns, end_ns - std::min(process_->started_ns, end_ns));
}

void Summarizer::close_rows() {
  std::vector<const OpenRow*> by_id(rows_.size());
  std::set<std::string> symbols;
  for (const auto& [key, open] : rows_) {
    by_id[open.row().id] = &open;
    symbols.insert(open.row().symbol);
  }
  const ShortNames names(symbols);
  std::uint64_t unestimated = 0;
  for (const OpenRow* open : by_id) {
    Row row = OpenRow::close({{open}});
    row.stats.name = names.of(row.symbol) + row.qualifiers();
    if (grouping_.by_work) row.warm = open->warm();
    if (!row.stats.time) unestimated += open->passed_over();
    if (row.stats.calls > 0) summary_.rows.push_back(std::move(row));
  }
  rank(summary_.rows);
  summary_.by_name = roll_up(by_id, names, false);
  if (summary_.ranks.size() > 1) summary_.by_program = roll_up(by_id, names, true);
  if (unestimated > 0) {
    summary_.notes.push_back(fmt::format(
        "{} launches are in rows of which sampling timed none, so no total or share includes them",
        unestimated));
  }
}

std::vector<Row> Summarizer::roll_up(std::span<const OpenRow* const> by_id, const ShortNames& names,
                                     bool keeps_programs) const {
  using Program = std::pair<std::string, std::uint64_t>;
  std::map<std::pair<Program, std::string>, std::vector<std::size_t>> groups;
  std::map<Program, std::shared_ptr<Variant>> programs;
  for (std::size_t position = 0; position < summary_.rows.size(); ++position) {
    const Row& row = summary_.rows[position];
    if (!row.variant) continue;
    const auto& input = row.variant->input;
    const std::uint64_t hash = input ? input->hash : row.variant->build.value_or(0);
    const Program program{row.symbol, keeps_programs ? hash : 0};
    groups[{program,
            Row{.shape = row.shape, .tile = row.tile, .has_other_shapes = row.has_other_shapes}
                .qualifiers()}]
        .push_back(position);
    if (keeps_programs)
      programs[program] = std::make_shared<Variant>(
          Variant{.id = to_hex(hash), .input = input, .build = row.variant->build});
  }
  std::map<std::string, std::vector<Variant*>> namesakes;
  for (const auto& [program, variant] : programs) namesakes[program.first].push_back(variant.get());
  for (const auto& [symbol, variants] : namesakes) label_namesakes(variants);

  std::vector<Row> rolled;
  rolled.reserve(groups.size());
  for (auto& [key, positions] : groups) {
    std::vector<const OpenRow*> parts;
    parts.reserve(positions.size());
    for (const std::size_t position : positions) parts.push_back(by_id[summary_.rows[position].id]);
    Row& row = rolled.emplace_back(OpenRow::close(parts));
    row.variant = programs[key.first];
    row.parts = std::move(positions);
    row.stats.name = names.of(row.symbol) + row.qualifiers();
  }
  rank(rolled);
  return rolled;
}

void Summarizer::complete_abrupt_ends(const trace::Recording& recording) {
  auto& ends = summary_.abrupt_ends;
  for (const trace::EndedProgram& program : recording.ended_programs) {
    const bool is_listed = std::ranges::any_of(ends, [&](const AbruptEnd& end) {
      return end.process.pid == program.pid && end.process.rank == program.rank;
    });
    if (!is_listed && program.ending.by_signal())
      ends.push_back({{.pid = program.pid, .rank = program.rank, .ending = program.ending}});
  }
  std::ranges::stable_sort(ends, {}, [](const AbruptEnd& end) {
    return end.process.ending.kind != trace::Ending::Kind::crashed;
  });
}

Summary Summarizer::finish(const trace::Recording& recording, trace::Notes walked) && {
  std::vector<std::string>& notes = summary_.notes = std::move(walked.texts);
  summary_.is_damaged = walked.is_damaged;
  summary_.devices = catalogue_.devices();
  summary_.ended_programs = recording.ended_programs;
  close_rows();
  if (shapes_.left_out() > 0) {
    notes.push_back(fmt::format(
        "the {} cheapest shapes are summed as each kernel's other shapes; --max-shapes lists more",
        shapes_.left_out()));
  }
  if (summary_.has_estimates())
    notes.emplace_back("launches were sampled, so sums, means and shares are estimates");
  if (recording.processes.empty() && recording.warnings.empty() && recording.dropped == 0) {
    notes.emplace_back(
        "no process was traced: the program used neither OpenCL nor Level Zero, found no driver, "
        "or brings an OpenCL loader of its own that ignores layers");
  }
  complete_abrupt_ends(recording);
  summary_.dropped = recording.dropped;
  summary_.processes = recording.processes;
  return std::move(summary_);
}

}  // namespace oclze::recording
