#include "layers/ocl/builds.hpp"

#include <atomic>

#include "layers/common/recorder.hpp"
#include "layers/ocl/timing/hooks.hpp"

namespace oclze::ocl_layer::timing {
namespace {

constinit std::atomic<std::uint64_t> builds{0};

enum class Outcome { refused, finished, in_background };

/// Records the time of `build()`, which gives its Outcome.
template <class Build>
void record_build(const char* name, Build&& build) {
  trace::Slot slot;
  recorder::shielded([&] { slot = recorder::begin({trace::Activity::build, Api::opencl, name}); });
  const std::uint64_t start_ns = host_time_ns();
  const Outcome outcome = build();
  if (outcome == Outcome::refused) slot.set_state(trace::State::refused);
  if (outcome == Outcome::finished) recorder::finish_on_host(slot, start_ns);
  if (outcome == Outcome::in_background)
    recorder::shielded(
        [&] { recorder::finish_untimed(slot, "a build goes on in the background"); });
  ++builds;
}

constexpr auto build_in_place = [](const char* name, const BuildCall& call, auto&& forward) {
  const HeldProgram program(call);
  cl_int status = CL_SUCCESS;
  record_build(name, [&] {
    status = forward();
    if (!call.compiler_ran(status)) return Outcome::refused;
    // Only a build with a callback may go on after its call has returned.
    bool is_running = false;
    if (call.callback != nullptr && program.is_alive())
      recorder::shielded([&] { is_running = call.is_running(); });
    return is_running ? Outcome::in_background : Outcome::finished;
  });
  return status;
};

}  // namespace

std::uint64_t builds_so_far() { return builds.load(std::memory_order_relaxed); }

void hook_builds(Table& table) {
  hook_builds_in_place<next, build_in_place>(table);
  table.clLinkProgram = [](auto... args) {
    cl_program linked = nullptr;
    record_build(name_of<&Table::clLinkProgram>, [&] {
      linked = next.clLinkProgram(args...);
      return linked != nullptr ? Outcome::finished : Outcome::refused;
    });
    return linked;
  };
}

}  // namespace oclze::ocl_layer::timing
