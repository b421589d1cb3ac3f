#include "layers/common/call_log.hpp"

#include "layers/ze/chain.hpp"
#include "ze/kernel.hpp"
#include "ze/status.hpp"

namespace oclze::ze_tracer::call_log {
namespace {

using recorder::LoggedCall;

void add(LoggedCall& call, const auto& value) { call.add(value); }

void add(LoggedCall& call, ze_kernel_handle_t kernel) {
  call.add_kernel(kernel, ze::kernel_name(api(), kernel).value_or(""));
}

void add(LoggedCall& call, const ze_kernel_desc_t* description) {
  call.add(description != nullptr ? description->pKernelName : nullptr);
}

void add(LoggedCall& call, const ze_group_count_t& groups) {
  call.add_text(to_string(Range(groups.groupCountX, groups.groupCountY, groups.groupCountZ)));
}

/// Each member of a function's parameters points to one argument.
template <class Parameters>
void add_arguments(LoggedCall& call, Parameters& p) {
  [[maybe_unused]] const auto add_all = [&](auto*... arguments) { (add(call, *arguments), ...); };
#define OCLZE_MEMBERS(count, ...)                                \
  if constexpr (sizeof(Parameters) == (count) * sizeof(void*)) { \
    auto& [__VA_ARGS__] = p;                                     \
    add_all(__VA_ARGS__);                                        \
  } else
  OCLZE_MEMBERS(1, a)
  OCLZE_MEMBERS(2, a, b)
  OCLZE_MEMBERS(3, a, b, c)
  OCLZE_MEMBERS(4, a, b, c, d)
  OCLZE_MEMBERS(5, a, b, c, d, e)
  OCLZE_MEMBERS(6, a, b, c, d, e, f)
  OCLZE_MEMBERS(7, a, b, c, d, e, f, g)
  OCLZE_MEMBERS(8, a, b, c, d, e, f, g, h)
  OCLZE_MEMBERS(9, a, b, c, d, e, f, g, h, i)
  OCLZE_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
#undef OCLZE_MEMBERS
  {
    call.add_text("...");
  }
}

void add_arguments(LoggedCall& call, ze_kernel_set_argument_value_params_t& p) {
  add(call, *p.phKernel);
  call.add(*p.pargIndex);
  call.add(*p.pargSize);
  call.add_value_at(*p.ppArgValue, *p.pargSize);
}

/// The counts of an indirect launch lie in the device's memory, so only this launch shows them.
void add_arguments(LoggedCall& call, ze_command_list_append_launch_kernel_params_t& p) {
  call.add(*p.phCommandList);
  add(call, *p.phKernel);
  *p.ppLaunchFuncArgs != nullptr ? add(call, **p.ppLaunchFuncArgs) : call.add_text("NULL");
  call.add(*p.phSignalEvent);
  call.add(*p.pnumWaitEvents);
  call.add(*p.pphWaitEvents);
}

template <class Parameters>
void log_call(const char* function, void* parameters, void*& /*state*/) {
  LoggedCall call(function);
  add_arguments(call, *static_cast<Parameters*>(parameters));
  call.write();
}

void log_result(const char* /*function*/, void* /*parameters*/, ze_result_t status,
                void* /*state*/) {
  LoggedCall::write_result(ze::status_name(status));
}

}  // namespace

void add_to(Chain& chain) {
  if (!recorder::hot::logs_calls) return;
  for_each_function([&]<class Parameters>(Function<Parameters> function) {
    chain.add(function.index(), {log_call<Parameters>, log_result});
  });
}

}  // namespace oclze::ze_tracer::call_log
