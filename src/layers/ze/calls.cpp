#include "layers/ze/calls.hpp"

#include "layers/common/calls.hpp"
#include "layers/ze/chain.hpp"
#include "ze/binary.hpp"
#include "ze/kernel.hpp"
#include "ze/status.hpp"

namespace oclze::ze_tracer::calls {
namespace {

using trace::CallKind;

static_assert(recorder::first_level_zero_function + function_names.size() <=
              recorder::CallMeter::most_functions);

constexpr CallKind kind_of(std::string_view name) {
  const auto has = [&](auto... parts) {
    return ((name.find(parts) != std::string_view::npos) || ...);
  };
  if (name.ends_with("Synchronize")) return CallKind::wait;
  if (has("Get")) return CallKind::frequent;
  if (has("MemAlloc", "MemFree", "ImageCreate", "ImageDestroy", "PhysicalMem"))
    return CallKind::memory;
  return has("Copy", "Fill", "zeModule", "zeContext", "EventPool", "ListCreate", "ListDestroy",
             "QueueCreate", "QueueDestroy")
             ? CallKind::slow
             : CallKind::frequent;
}

constexpr auto kinds = [] {
  std::array<CallKind, function_names.size()> all{};
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = kind_of(function_names[i]);
  return all;
}();

template <class Parameters>
std::string kernel_in(void* parameters) {
  [[maybe_unused]] const auto& p = *static_cast<Parameters*>(parameters);
  if constexpr (std::is_same_v<Parameters, ze_kernel_create_params_t>) {
    return *p.pdesc != nullptr && (*p.pdesc)->pKernelName != nullptr ? (*p.pdesc)->pKernelName : "";
  } else if constexpr (requires { p.phKernel; }) {
    return ze::kernel_name(api(), *p.phKernel).value_or("");
  } else {
    return "";
  }
}

[[gnu::noinline]] void count_failure(std::size_t function, void* parameters, ze_result_t status) {
  std::string (*kernel)(void*) = nullptr;
  for_each_function([&]<class Parameters>(Function<Parameters> each) {
    if (each.index() == function) kernel = kernel_in<Parameters>;
  });
  recorder::add_failure(function_names[function], ze::status_name(status), kernel(parameters));
}

/// Counts a failed build with its log, which it asks for if the program does not.
class LoggedBuild {
 public:
  explicit LoggedBuild(ze_module_create_params_t& p) : p_(p) {
    if (*p.pphBuildLog == nullptr) *p.pphBuildLog = &own_log_;
  }

  void finish(ze_result_t status) {
    const bool is_own = *p_.pphBuildLog == &own_log_;
    std::string log;
    // A call that is refused before the compiler runs leaves the program's variable as it was.
    if (is_own || ze::is_build_failure(status))
      log = (is_own ? ze::take_log : ze::read_log)(api(), *p_.phContext, status, **p_.pphBuildLog);
    if (is_own) *p_.pphBuildLog = nullptr;
    if (status != ZE_RESULT_SUCCESS)
      recorder::add_failure(fn::zeModuleCreate.name(), ze::status_name(status), "", log);
  }

 private:
  ze_module_create_params_t& p_;
  ze_module_build_log_handle_t own_log_ = nullptr;
};

auto building(ze_module_create_params_t& p) { return std::make_unique<LoggedBuild>(p); }

}  // namespace

void add_to(Chain& chain) { chain.around<building>(fn::zeModuleCreate); }

void enter(std::size_t function) noexcept {
  const std::size_t number = recorder::first_level_zero_function + function;
  if (recorder::wants_time(number, kinds[function])) recorder::begin_call(number);
}

void leave(std::size_t function, void* parameters, ze_result_t status) noexcept {
  const bool is_pending = status == ZE_RESULT_NOT_READY;
  if (status != ZE_RESULT_SUCCESS && !is_pending && function != fn::zeModuleCreate.index())
    recorder::shielded([&] { count_failure(function, parameters, status); });
  const std::size_t number = recorder::first_level_zero_function + function;
  // A wait that times out at once is how programs poll.
  if (recorder::thread_locals().timed_call.function == number)
    recorder::end_call(number, function_names[function],
                       is_pending ? CallKind::frequent : kinds[function]);
}

}  // namespace oclze::ze_tracer::calls
