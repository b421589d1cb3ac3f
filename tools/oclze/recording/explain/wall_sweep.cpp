#include "recording/explain/wall_sweep.hpp"

#include <algorithm>
#include <cmath>

namespace oclze::recording {
namespace {

constexpr std::size_t most_gaps = 5;
constexpr std::uint64_t shortest_gap_ns = 1'000'000;

}  // namespace

void WallSweep::add(const Span& span) {
  advance_to(span.start_ns);
  const auto part = static_cast<Part>(span.part);
  if (part == Part::host) {
    short_calls_.push(span);
    driver_shares_ += span.driver_share;
    own_shares_ += span.own_share;
    return;
  }
  if (part <= Part::transfers) {
    end_gap(span.name);
    if (span.end_ns >= gap_start_ns_) {
      gap_start_ns_ = span.end_ns;
      last_command_ = span.name;
    }
  }
  Latest& latest = latest_.at(span.part);
  if (span.end_ns > latest.end_ns) latest = {span.end_ns, span.name};
}

void WallSweep::advance_to(std::uint64_t time_ns) {
  while (now_ns_ < time_ns) {
    for (; !short_calls_.empty() && short_calls_.top().end_ns <= now_ns_; short_calls_.pop()) {
      driver_shares_ -= short_calls_.top().driver_share;
      own_shares_ -= short_calls_.top().own_share;
    }
    const auto* first = std::ranges::find_if(
        latest_, [&](const Latest& latest) { return latest.end_ns > now_ns_; });
    const auto part = static_cast<Part>(first - latest_.data());
    std::uint64_t until_ns = time_ns;
    if (part != Part::host) {
      until_ns = std::min(until_ns, first->end_ns);
      wall_.parts[part] += until_ns - now_ns_;
      if (part == Part::building || part == Part::driver)
        spend_in_call(part, first->name, until_ns - now_ns_);
    } else {
      if (!short_calls_.empty()) until_ns = std::min(until_ns, short_calls_.top().end_ns);
      spend_on_host(until_ns - now_ns_);
    }
    now_ns_ = until_ns;
  }
}

void WallSweep::spend_in_call(Part part, std::uint32_t name, std::uint64_t ns) {
  gap_ns_by_call_[name] += ns;
  if (part == Part::driver) driver_ns_by_call_[name] += ns;
}

void WallSweep::spend_on_host(std::uint64_t ns) {
  std::uint64_t left = ns;
  for (const auto& [part, shares] :
       {std::pair(Part::driver, driver_shares_), std::pair(Part::oclze, own_shares_)}) {
    // The shares of several threads can add up to more than the whole.
    const double share = std::min(static_cast<double>(shares) / Span::whole_share, 1.0);
    const auto taken =
        std::min(static_cast<std::uint64_t>(std::llround(share * static_cast<double>(ns))), left);
    wall_.parts[part] += taken;
    wall_.estimated[part] += taken;
    left -= taken;
  }
  wall_.parts[Part::host] += left;
}

void WallSweep::end_gap(std::uint32_t next_name) {
  std::vector<Gap>& gaps = wall_.gaps;
  const std::uint64_t ns = now_ns_ - std::min(now_ns_, gap_start_ns_);
  if (ns >= shortest_gap_ns && (gaps.size() < most_gaps || ns > gaps.back().ns)) {
    Gap gap{.start_ns = gap_start_ns_,
            .ns = ns,
            .after = names_[last_command_],
            .before = names_[next_name]};
    for (const Part part : {Part::building, Part::driver, Part::oclze, Part::host})
      gap.parts[part] = wall_.parts[part] - parts_at_gap_start_[part];
    for (const auto& [name, call_ns] : gap_ns_by_call_) {
      if (call_ns > gap.call_ns) std::tie(gap.call, gap.call_ns) = std::tie(names_[name], call_ns);
    }
    gaps.insert(std::ranges::upper_bound(gaps, ns, std::greater(), &Gap::ns), std::move(gap));
    gaps.resize(std::min(gaps.size(), most_gaps));
  }
  parts_at_gap_start_ = wall_.parts;
  gap_ns_by_call_.clear();
}

Wall WallSweep::finish(std::uint64_t end_ns) && {
  for (const Latest& latest : latest_) end_ns = std::max(end_ns, latest.end_ns);
  advance_to(end_ns);
  end_gap(0);
  wall_.elapsed_ns = now_ns_;
  for (const auto& [name, ns] : driver_ns_by_call_)
    wall_.driver_calls.push_back({names_[name], ns});
  std::ranges::stable_sort(wall_.driver_calls, std::greater(), &CallTime::ns);
  return std::move(wall_);
}

}  // namespace oclze::recording
