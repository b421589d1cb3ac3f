#pragma once

// The tracer is a fixed chain of features. Each one's `add_to` gives the chain its hooks. Before
// the driver's call, a function's hooks run from the outside in, and after it from the inside out.
// A hook may change the call's arguments, but it can neither skip the call nor change its result.

#include <array>
#include <vector>

#include "layers/common/recorder.hpp"
#include "layers/ze/functions.hpp"
#include "ze/loader.hpp"

namespace oclze::ze_tracer {

/// The tracing layer does not trace what a callback calls, so hooks can use the loader's functions.
inline const ze::Dispatch& api() { return ze::loader().dispatch; }

/// One feature's part in one function. Either half may be null.
struct Hook {
  /// `state` starts as null, and is handed to `after`.
  void (*before)(const char* function, void* parameters, void*& state);
  void (*after)(const char* function, void* parameters, ze_result_t status, void* state);
};

class Chain {
 public:
  /// Adds a hook outside those that the function has so far.
  void add(std::size_t function, Hook hook) { hooks_[function].push_back(hook); }

  /// Calls `Before(parameters)` before the driver.
  template <auto Before, class Parameters>
  void before(Function<Parameters> function) {
    const auto call = [](const char*, void* parameters, void*& /*state*/) {
      Before(*static_cast<Parameters*>(parameters));
    };
    add(function.index(), {call, nullptr});
  }

  /// Calls `After(parameters)` once the driver has succeeded.
  template <auto After, class Parameters>
  void after(Function<Parameters> function) {
    const auto call = [](const char*, void* parameters, ze_result_t status, void* /*state*/) {
      if (status == ZE_RESULT_SUCCESS) After(*static_cast<Parameters*>(parameters));
    };
    add(function.index(), {nullptr, call});
  }

  /// `Before(parameters)` gives a unique_ptr. Unless that is null, its `finish(status)` is called
  /// after the driver.
  template <auto Before, class Parameters>
  void around(Function<Parameters> function) {
    using Call = decltype(Before(std::declval<Parameters&>()));
    const auto start = [](const char*, void* parameters, void*& state) {
      state = Before(*static_cast<Parameters*>(parameters)).release();
    };
    const auto finish = [](const char*, void* /*parameters*/, ze_result_t status, void* state) {
      if (state != nullptr) Call(static_cast<typename Call::pointer>(state))->finish(status);
    };
    add(function.index(), {start, finish});
  }

  /// Runs a call's hooks before the driver. What it gives must be passed to `leave`.
  void* enter(std::size_t function, void* parameters) const noexcept;
  void leave(std::size_t function, void* parameters, ze_result_t status,
             void* entered) const noexcept;

  /// Makes a call of the layer's own, which the hooks so far see as if it were the program's.
  template <class Parameters, class... Args>
  ze_result_t call(Function<Parameters> function, ze_result_t (*driver)(Args...),
                   std::type_identity_t<Args>... args) const {
    std::array<void*, sizeof...(Args)> parameters{static_cast<void*>(&args)...};
    void* entered = enter(function.index(), parameters.data());
    const ze_result_t status = driver(args...);
    leave(function.index(), parameters.data(), status, entered);
    return status;
  }

 private:
  /// Each function's hooks, the innermost first.
  std::array<std::vector<Hook>, function_names.size()> hooks_;
};

/// Times every call on the host.
namespace host_calls {
void add_to(Chain& chain);
}

/// Counts failed builds with their logs. layers/ze/calls.hpp has the rest of this feature.
namespace calls {
void add_to(Chain& chain);
}

/// Logs every call with its arguments.
namespace call_log {
void add_to(Chain& chain);
}

/// Follows the memory that the program makes and frees.
namespace memory {
void add_to(Chain& chain);
}

/// Gives the program the chain's address for a function that it looks up in the driver.
namespace lookup {
void add_to(Chain& chain);
}

/// Fills a gap of Intel's simulated GPUs.
namespace simulation {
void add_to(Chain& chain);
}

/// Changes the launches that a tuning file or a replacement names.
namespace rules {
void add_to(Chain& chain);
}

/// Adds options to every build.
namespace added_options {
void add_to(Chain& chain);
}

/// Loads builds from the program cache, and stores them there.
namespace caching {
void add_to(Chain& chain);
}

/// Follows the settings of kernels, if another feature needs them.
namespace kernel_states {
void add_to(Chain& chain);
}

/// Follows what each module is built from.
namespace inputs {
void add_to(Chain& chain);
}

/// Dumps each build into the recording.
namespace dumping {
void add_to(Chain& chain);
}

/// Captures the launches that were asked for.
namespace capturing {
void add_to(Chain& chain);
}

/// Records and times builds and commands.
namespace timing {
void add_to(Chain& chain);
}

}  // namespace oclze::ze_tracer
