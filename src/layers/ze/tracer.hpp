#pragma once

#include <string_view>

#include <level_zero/layers/zel_tracing_api.h>

#include "base/shared_library.hpp"
#include "layers/common/recorder.hpp"
#include "ze/loader.hpp"

namespace oclze::ze_tracer {

/// The tracing layer does not trace what a callback calls, so the loader's own functions will do.
inline const ze::Dispatch& api() { return ze::loader().dispatch; }

/// Callbacks are registered by name and one by one: the callback table stopped at API 1.0.
class Tracer {
 public:
  using Callback = void (*)(void* parameters, ze_result_t status, void* tracer, void** call);

  static Result<Tracer> create();
  Result<void> enable() const;

  /// Either may be null. Does nothing if the loader lacks the function.
  void on(std::string_view function, Callback first, Callback last) const;

  /// Calls `Before(parameters)` before the driver.
  template <auto Before>
  void before(std::string_view function) const {
    on(
        function,
        [](void* parameters, ze_result_t, void*, void**) { run([&] { Before(Any{parameters}); }); },
        nullptr);
  }

  /// Calls `After(parameters)` once the driver has succeeded.
  template <auto After>
  void after(std::string_view function) const {
    on(function, nullptr, [](void* parameters, ze_result_t status, void*, void**) {
      if (status == ZE_RESULT_SUCCESS) run([&] { After(Any{parameters}); });
    });
  }

  /// `Before(parameters)` gives a unique_ptr, whose `finish(status)` is called after the driver.
  template <auto Before>
  void around(std::string_view function) const {
    using Call = decltype(Before(Any{}));
    const auto start = [](void* parameters, ze_result_t, void*, void** call) {
      *call = nullptr;
      run([&] { *call = Before(Any{parameters}).release(); });
    };
    const auto finish = [](void*, ze_result_t status, void*, void** call) {
      if (*call != nullptr)
        run([&] { Call(static_cast<typename Call::pointer>(*call))->finish(status); });
    };
    on(function, start, finish);
  }

 private:
  /// Becomes whichever parameter structure a callback takes.
  struct Any {
    void* address;
    template <class Parameters>
    operator Parameters&() const {
      return *static_cast<Parameters*>(address);
    }
  };

  /// Calls that we make outside a callback, as at exit, are traced like any other.
  template <class Work>
  static void run(Work&& work) {
    if (recorder::Busy::depth == 0) recorder::shielded(work);
  }

  Tracer(SharedLibrary loader, zel_tracer_handle_t handle) : loader_(loader), handle_(handle) {}

  SharedLibrary loader_;
  zel_tracer_handle_t handle_;
};

void trace_programs(const Tracer& tracer);
void trace_kernels(const Tracer& tracer);
void trace_transfers(const Tracer& tracer);
void trace_lists(const Tracer& tracer);
void trace_executions(const Tracer& tracer);
void trace_waits(const Tracer& tracer);
void time_host_calls(const Tracer& tracer);

}  // namespace oclze::ze_tracer
