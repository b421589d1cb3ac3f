#include "layers/common/call_meter.hpp"

#include <algorithm>

#include <oclze/profile_record.hpp>

namespace oclze::recorder {
namespace {

constexpr std::uint64_t sums_period_ns = 10'000'000;
/// A function's first calls are all timed, since drivers set things up in them.
constexpr std::uint16_t first_calls = 32;
constexpr std::uint64_t longest_stride = 2048;

/// A shorter call has no event of its own.
constexpr std::uint64_t shortest_recorded_ns(trace::CallKind kind) {
  return kind == trace::CallKind::frequent ? 100'000 : 1000;
}

}  // namespace

std::uint64_t clock_cost_ns() {
  static constinit std::atomic<std::uint64_t> known{0};
  if (const std::uint64_t cost = known.load(std::memory_order_relaxed)) return cost;
  std::uint64_t least = UINT64_MAX;
  for (int i = 0; i < 16; ++i) {
    const std::uint64_t before = host_time_ns();
    least = std::min(least, host_time_ns() - before);
  }
  return known = std::max<std::uint64_t>(least, 1);
}

void CallMeter::extrapolate(Function& function, const trace::Call& call) {
  const std::uint64_t ns = std::max<std::uint64_t>(call.driver_ns + call.own_ns, 1);
  // A call that was interrupted says little about the others.
  const std::uint64_t usual_ns = std::min(ns, 32 * std::uint64_t{function.mean_ns} + 1000);
  const std::uint64_t others = function.stride - 1U;
  sums_.driver_ns += others * usual_ns * call.driver_ns / ns;
  sums_.own_ns += others * usual_ns * call.own_ns / ns;

  if (function.timed < first_calls) ++function.timed;
  const std::uint64_t mean_ns = (7 * std::uint64_t{function.mean_ns} + usual_ns) / 8;
  function.mean_ns = static_cast<std::uint16_t>(std::min<std::uint64_t>(mean_ns, UINT16_MAX));
  // Timing a call takes about six readings. A random stride cannot keep step with the program.
  const std::uint64_t stride = std::min(6000 * clock_cost_ns() / (mean_ns + 1), longest_stride);
  const bool times_all =
      function.timed < first_calls || stride < 2 || function.mean_ns == UINT16_MAX;
  function.stride = static_cast<std::uint16_t>(times_all ? 1 : stride / 2 + random_() % stride);
  function.countdown = function.stride;
}

void CallMeter::add(std::size_t function, const trace::Call& call, trace::ThreadWriter& writer) {
  if (sums_.start_ns == 0) {
    sums_.start_ns = call.start_ns;
    mark_ = writer.tallies().new_call_mark();
  }
  mark_start(0);
  if (functions_[function].countdown == 0) extrapolate(functions_[function], call);
  const std::uint64_t ns = call.driver_ns + call.own_ns;
  if (ns >= shortest_recorded_ns(call.kind)) {
    writer.add_event(call);
    recorded_ns_ += ns;
  } else {
    sums_.driver_ns += call.driver_ns;
    sums_.own_ns += call.own_ns;
  }
  if (call.start_ns + ns >= sums_.start_ns + sums_period_ns) flush(call.start_ns + ns, writer);
}

void CallMeter::flush(std::uint64_t now_ns, trace::ThreadWriter& writer) {
  sums_.end_ns = now_ns;
  sums_.open_ns = now_ns - std::min(now_ns, sums_.start_ns + std::exchange(recorded_ns_, 0));
  if (sums_.driver_ns + sums_.own_ns > 0) writer.add_event(sums_);
  sums_ = {now_ns};
}

}  // namespace oclze::recorder
