#include "recording/explain/wall_builder.hpp"

#include <cmath>

#include <fmt/core.h>

#include "names/shorten.hpp"

namespace oclze::recording {
namespace {

using trace::Activity;

Part part_of(Activity activity) {
  if (activity == Activity::transfer) return Part::transfers;
  return activity == Activity::build ? Part::building : Part::kernels;
}

std::uint16_t share_of(std::uint64_t ns, std::uint64_t whole_ns) {
  const double share = static_cast<double>(ns) / std::max(static_cast<double>(whole_ns), 1.0);
  return static_cast<std::uint16_t>(std::lround(std::min(share, 1.0) * Span::whole_share));
}

/// The commands that sampling passed over ran while the host was waiting, or else working.
void add_passed_over(const Summary& summary, Wall& wall) {
  const auto driver_ns = static_cast<double>(std::max<std::uint64_t>(wall.parts[Part::driver], 1));
  for (const Row& row : summary.rows) {
    if (!runs_on_queue(row.activity) || row.tile) continue;
    const Part part = part_of(row.activity);
    std::uint64_t missing = row.passed_over_ns();
    for (const Part source : {Part::driver, Part::host, Part::oclze}) {
      const std::uint64_t kept = source == Part::host ? wall.startup_ns : 0;
      const std::uint64_t moved = std::min(missing, wall.parts[source] - kept);
      missing -= moved;
      wall.parts[source] -= moved;
      wall.parts[part] += moved;
      wall.estimated[part] += moved;
      if (moved > 0) wall.estimated[source] = wall.parts[source];
    }
  }
  const double share = static_cast<double>(wall.parts[Part::driver]) / driver_ns;
  for (CallTime& call : wall.driver_calls)
    call.ns = static_cast<std::uint64_t>(share * static_cast<double>(call.ns));
}

void use_short_names(const Summary& summary, std::vector<Gap>& gaps) {
  std::set<std::string> symbols;
  for (const Row& row : summary.rows) symbols.insert(row.symbol);
  const ShortNames names(symbols);
  for (Gap& gap : gaps) {
    for (std::string* name : {&gap.after, &gap.before}) {
      if (symbols.contains(*name)) *name = names.of(*name);
    }
  }
}

}  // namespace

void WallBuilder::begin_process(const trace::Process& process) {
  origin_ = origins_.at(process.host);
  first_call_ns_ = std::min(first_call_ns_, origin_.until(process.started_ns));
  end_ns_ = std::max(end_ns_, origin_.until(std::max(process.started_ns, process.run_end_ns)));
  lacks_calls_ |= process.version == 1;
}

Span WallBuilder::span_of(Part part, std::uint32_t name, std::uint64_t start_ns,
                          std::uint64_t end_ns) const {
  return {origin_.until(start_ns), origin_.until(end_ns), name & 0xFFFFFFU,
          static_cast<std::uint8_t>(part)};
}

trace::CommandSink WallBuilder::sink_for(const trace::Site& site) {
  if (site.tile || site.activity == Activity::host_call) return {};
  return [this, part = part_of(site.activity),
          name = names_.id_of(site.name)](const trace::Command& command) {
    if (command.state == trace::State::timed) {
      spans_.add(span_of(part, name, command.times.start_ns, command.times.end_ns));
      return;
    }
    if (command.only_counted == 0)
      end_ns_ = std::max(end_ns_, origin_.until(command.times.queued_ns));
    if (command.pick == Pick::passed_over) {
      is_sampled_ = true;
    } else if (part != Part::building) {
      without_time_ += std::max<std::uint64_t>(command.only_counted, 1);
    }
  };
}

void WallBuilder::on_event(std::uint32_t /*thread*/, const trace::Event& event) {
  if (const auto* call = std::get_if<trace::Call>(&event)) {
    const std::uint64_t returned_ns = call->start_ns + call->driver_ns;
    spans_.add(span_of(Part::driver, names_.id_of(call->name), call->start_ns, returned_ns));
    if (call->own_ns > 0)
      spans_.add(span_of(Part::oclze, 0, returned_ns, returned_ns + call->own_ns));
  } else if (const auto* sums = std::get_if<trace::CallSums>(&event)) {
    Span span = span_of(Part::host, 0, sums->start_ns, sums->end_ns);
    // An estimate can exceed its stretch. Both shares then shrink alike.
    const std::uint64_t whole_ns = std::max(sums->open_ns, sums->driver_ns + sums->own_ns);
    span.driver_share = share_of(sums->driver_ns, whole_ns);
    span.own_share = share_of(sums->own_ns, whole_ns);
    spans_.add(span);
    end_ns_ = std::max(end_ns_, span.end_ns);
  } else if (const auto* omission = std::get_if<trace::Omission>(&event)) {
    (omission->kind == trace::Omission::Kind::commands ? lacks_commands_ : lacks_calls_) = true;
  }
}

void WallBuilder::add_caveats(const Summary& summary, Wall& wall) const {
  if (without_time_ > 0) {
    wall.caveats.push_back(fmt::format(
        "{} no time, so the driver's and the host's parts include {}",
        without_time_ == 1 ? "1 command has" : fmt::format("{} commands have", without_time_),
        without_time_ == 1 ? "it" : "them"));
  }
  if (lacks_commands_ || summary.dropped > 0) {
    wall.caveats.emplace_back(
        "some commands were not recorded, so the driver's and the host's parts include them");
  }
  if (!wall.caveats.empty() || is_sampled_) wall.gaps.clear();
  if (lacks_calls_)
    wall.caveats.emplace_back("some calls were not recorded, so the host's part includes them");
}

Wall WallBuilder::finish(const Summary& summary) && {
  WallSweep sweep(names_);
  std::move(spans_).drain([&](const Span& span) { sweep.add(span); });
  Wall wall = std::move(sweep).finish(end_ns_);
  wall.startup_ns = std::min(first_call_ns_, wall.parts[Part::host]);
  if (is_sampled_) add_passed_over(summary, wall);
  add_caveats(summary, wall);
  use_short_names(summary, wall.gaps);
  return wall;
}

}  // namespace oclze::recording
