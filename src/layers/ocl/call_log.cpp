#include "layers/common/call_log.hpp"

#include "base/launch_shape.hpp"
#include "layers/common/recorder.hpp"
#include "layers/ocl/status_of_call.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::call_log {
namespace {

using recorder::LoggedCall;

Table next;

void add(LoggedCall& call, const auto& value) { call.add(value); }

void add(LoggedCall& call, cl_kernel kernel) {
  call.add_kernel(kernel,
                  ocl::info<std::string>(driver, kernel, CL_KERNEL_FUNCTION_NAME).value_or(""));
}

void add_all(LoggedCall& call, auto... args) { (add(call, args), ...); }

/// These are the arguments of clSetKernelArg.
void add_all(LoggedCall& call, cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  add_all(call, kernel, index, size);
  call.add_value_at(value, size);
}

/// These are the arguments of a launch.
void add_all(LoggedCall& call, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
             const size_t* offset, const size_t* global, const size_t* local, cl_uint count,
             const cl_event* waits, cl_event* event) {
  add_all(call, queue, kernel, dimensions);
  for (const size_t* sizes : {offset, global, local}) {
    const bool is_range = sizes != nullptr && dimensions >= 1 && dimensions <= 3;
    call.add_text(is_range ? to_string(range_of(sizes, dimensions))
                           : LoggedCall::address_of(sizes));
  }
  add_all(call, count, waits, event);
}

[[gnu::noinline]] void log_result(cl_int status, const void* made) {
  recorder::shielded([&] {
    LoggedCall::write_result(ocl::status_name(status) +
                             (made != nullptr ? ", " + LoggedCall::address_of(made) : ""));
  });
}

template <auto Slot, class Return, class... Args>
Return logged(Args... args) {
  recorder::shielded([&] {
    LoggedCall call(name_of<Slot>);
    add_all(call, args...);
    call.write();
  });
  const auto [result, status] = call_for_status(slot_in(next, Slot), args...);
  if (is_refused_svm<Slot>(result)) {
    recorder::shielded([] { LoggedCall::write_result("NULL"); });
  } else if constexpr (std::is_pointer_v<Return>) {
    log_result(status, result);
  } else {
    log_result(status, nullptr);
  }
  return static_cast<Return>(result);
}

}  // namespace

void add_to(Table& table) {
  if (!recorder::hot::logs_calls) return;
  next = table;
  for_each_function([&]<auto Slot, std::size_t /*number*/> {
    if (auto& slot = slot_in(table, Slot)) slot = logged<Slot>;
  });
}

}  // namespace oclze::ocl_layer::call_log
