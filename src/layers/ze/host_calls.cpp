#include <bit>

#include "layers/ze/chain.hpp"

namespace oclze::ze_tracer::host_calls {
namespace {

/// A call's state is the time at which it started.
void start_call(const char* /*function*/, void* /*parameters*/, void*& state) {
  state = std::bit_cast<void*>(host_time_ns());
}

void end_call(const char* function, void* /*parameters*/, ze_result_t /*status*/, void* state) {
  recorder::add_host_call(Api::level_zero, function, std::bit_cast<std::uint64_t>(state));
}

}  // namespace

void add_to(Chain& chain) {
  if (!recorder::times_host_calls()) return;
  for (std::size_t i = 0; i < function_names.size(); ++i) chain.add(i, {start_call, end_call});
}

}  // namespace oclze::ze_tracer::host_calls
