#include "layers/common/recorder.hpp"
#include "layers/ocl/chain.hpp"

namespace oclze::ocl_layer::host_calls {
namespace {

Table next;

template <auto Slot, class Return, class... Args>
Return timed(Args... args) {
  struct Timer {
    std::uint64_t start_ns = host_time_ns();
    ~Timer() { recorder::add_host_call(Api::opencl, name_of<Slot>, start_ns); }
  } const timer;
  return (next.*Slot)(args...);
}

template <auto Slot>
void time_calls(Table& table) {
  if (table.*Slot != nullptr) table.*Slot = timed<Slot>;
}

}  // namespace

void add_to(Table& table) {
  if (!recorder::times_host_calls()) return;
  next = table;
#define OCLZE_TIME(function) time_calls<&Table::function>(table);
  OCLZE_CL_FUNCTIONS(OCLZE_TIME)
#undef OCLZE_TIME
}

}  // namespace oclze::ocl_layer::host_calls
