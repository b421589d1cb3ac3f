#include "layers/ocl/builds.hpp"

#include <algorithm>
#include <atomic>

#include "layers/common/recorder.hpp"
#include "layers/ocl/timing/hooks.hpp"

namespace oclze::ocl_layer::timing {
namespace {

constinit std::atomic<std::uint64_t> builds{0};

/// Records the time of `build()`, which says whether the compiler ran.
template <class Build>
trace::Slot record_build(const char* name, Build&& build) {
  trace::Slot slot;
  recorder::shielded([&] { slot = recorder::begin({trace::Activity::build, Api::opencl, name}); });
  const std::uint64_t start_ns = host_time_ns();
  if (build()) {
    recorder::finish_on_host(slot, start_ns);
  } else {
    slot.set_state(trace::State::refused);
  }
  ++builds;
  return slot;
}

constexpr auto build_in_place = [](const char* name, const BuildCall& call, auto&& forward) {
  const HeldProgram program(call);
  cl_int status = CL_SUCCESS;
  const trace::Slot slot =
      record_build(name, [&] { return call.compiler_ran(status = forward()); });
  // Only a build with a callback may go on after its call has returned.
  if (call.callback == nullptr || !call.compiler_ran(status) || !program.is_alive()) return status;
  recorder::shielded([&] {
    if (std::ranges::any_of(call.devices(),
                            [&](auto device) { return call.is_running_on(device); }))
      recorder::finish_untimed(slot, "a build goes on in the background");
  });
  return status;
};

}  // namespace

std::uint64_t builds_so_far() { return builds.load(std::memory_order_relaxed); }

void hook_builds(Table& table) {
  hook_builds_in_place<next, build_in_place>(table);
  table.clLinkProgram = [](auto... args) {
    cl_program linked = nullptr;
    record_build(name_of<&Table::clLinkProgram>,
                 [&] { return (linked = next.clLinkProgram(args...)) != nullptr; });
    return linked;
  };
}

}  // namespace oclze::ocl_layer::timing
