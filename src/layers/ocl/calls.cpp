// Accounts for the time of every call, and counts those that fail.

#include "layers/common/calls.hpp"

#include "layers/ocl/status_of_call.hpp"
#include "ocl/info.hpp"

namespace oclze::ocl_layer::calls {
namespace {

using trace::CallKind;

Table next;

constexpr CallKind kind_of(std::string_view name) {
  const auto has = [&](auto... parts) {
    return ((name.find(parts) != std::string_view::npos) || ...);
  };
  if (name == "clFinish" || name == "clWaitForEvents") return CallKind::wait;
  if (name.starts_with("clEnqueue"))
    return has("Kernel", "Task", "Marker", "Barrier", "Wait") ? CallKind::frequent : CallKind::slow;
  if (has("clCreateBuffer", "clCreateImage", "clReleaseMem", "Alloc", "Free"))
    return CallKind::memory;
  // Some drivers compile only when they are asked for a binary.
  if (name == "clGetProgramInfo") return CallKind::slow;
  if (has("Info", "Retain", "clSet")) return CallKind::frequent;
  return has("Program", "Context", "Queue", "IDs", "SubDevices") ? CallKind::slow
                                                                 : CallKind::frequent;
}

/// What a failed call was about, as far as its arguments and its result say.
struct Subject {
  void take(cl_kernel argument) { kernel = argument; }
  void take(cl_program argument) { program = argument; }
  void take(const char* argument) { text = argument; }
  void take(auto /*other*/) {}

  cl_kernel kernel = nullptr;
  cl_program program = nullptr;
  const char* text = nullptr;
};

std::string logs_of(cl_program program) {
  std::string logs;
  for (cl_device_id device :
       ocl::info<std::vector<cl_device_id>>(driver, program, CL_PROGRAM_DEVICES).value_or({}))
    logs +=
        ocl::info<std::string>(driver, program, device, CL_PROGRAM_BUILD_LOG).value_or("") + '\n';
  return logs;
}

[[gnu::noinline]] void count_failure(std::string_view call, cl_int status, const Subject& subject) {
  recorder::shielded([&] {
    std::string kernel;
    if (subject.kernel != nullptr && status != CL_INVALID_KERNEL)
      kernel = ocl::info<std::string>(driver, subject.kernel, CL_KERNEL_FUNCTION_NAME).value_or("");
    if (call == "clCreateKernel" && subject.text != nullptr) kernel = subject.text;
    const bool has_log =
        subject.program != nullptr &&
        (status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE ||
         status == CL_LINK_PROGRAM_FAILURE || status == CL_INVALID_BUILD_OPTIONS ||
         status == CL_INVALID_BINARY);
    recorder::add_failure(call, ocl::status_name(status), kernel,
                          has_log ? logs_of(subject.program) : "");
  });
}

/// Times a call, also one that a callback's exception ends.
struct Timer {
  ~Timer() {
    if (is_running) [[unlikely]]
      recorder::end_call(function, name, kind);
  }

  std::size_t function;
  const char* name;
  CallKind kind;
  bool is_running = recorder::wants_time(function, kind) && recorder::begin_call(function);
};

template <auto Slot, std::size_t number, class Return, class... Args>
Return watched(Args... args) {
  constexpr CallKind kind = kind_of(name_of<Slot>);
  const Timer timer{number, name_of<Slot>, kind};
  const auto [result, status] = call_for_status(slot_in(next, Slot), args...);
  if (status != CL_SUCCESS) [[unlikely]] {
    Subject subject;
    subject.take(result);
    (subject.take(args), ...);
    count_failure(name_of<Slot>, status, subject);
  }
  if (is_refused_svm<Slot>(result))
    recorder::shielded([] { recorder::add_failure(name_of<Slot>, "NULL"); });
  return static_cast<Return>(result);
}

}  // namespace

void add_to(Table& table) {
  next = table;
  for_each_function([&]<auto Slot, std::size_t number> {
    static_assert(number < recorder::first_level_zero_function);
    if (auto& slot = slot_in(table, Slot)) slot = watched<Slot, number>;
  });
}

}  // namespace oclze::ocl_layer::calls
