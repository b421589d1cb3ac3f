// A program calls some functions at an address that the driver gave it, past the loader and its
// tracing layer. It gets the address of a wrapper here instead, which runs the chain around the
// driver's function.

#include <algorithm>
#include <atomic>
#include <string_view>

#include "base/immortal.hpp"
#include "layers/ze/calls.hpp"
#include "layers/ze/chain.hpp"

namespace oclze::ze_tracer::lookup {
namespace {

/// Two arguments that have changed places.
struct Swap {
  std::size_t first = 0;
  std::size_t second = 0;
};

/// Wraps a function whose arguments, as far as any feature reads them, are those of `Id` but for a
/// swap.
template <FunctionId Id, Swap Differs, class... Args>
struct Wrapper {
  static inline constinit std::atomic<void*> wrapped = nullptr;

  static ze_result_t call(Args... args) {
    const auto function = reinterpret_cast<ze_result_t (*)(Args...)>(wrapped.load());
    if (recorder::Busy::is_on()) return function(args...);
    std::array<void*, sizeof...(Args)> parameters{static_cast<void*>(&args)...};
    std::swap(parameters[Differs.first], parameters[Differs.second]);
    const Chain& chain = immortal<Chain>();
    constexpr auto index = static_cast<std::size_t>(Id);
    calls::enter(index);
    void* entered = chain.enter(index, parameters.data());
    const ze_result_t status = function(args...);
    chain.leave(index, parameters.data(), status, entered);
    calls::leave(index, parameters.data(), status);
    return status;
  }

  /// Gives null if another driver's function has this wrapper.
  static void* wrap(void* address) {
    void* known = nullptr;
    const bool is_free = wrapped.compare_exchange_strong(known, address);
    return is_free || known == address ? reinterpret_cast<void*>(call) : nullptr;
  }
};

struct Wrappable {
  std::string_view name;
  void* (*wrap)(void* address);
};

using Id = FunctionId;
using Any = void*;
using Count = std::uint32_t;
using Size = std::size_t;

constexpr Wrappable wrappable[] = {
    {"zeCommandListAppendGraphExp",
     Wrapper<Id::zeCommandListAppendGraphExt, Swap{}, Any, Any, Any, Any, Count, Any>::wrap},
    {"zeCommandListAppendHostFunction", Wrapper<Id::zeCommandListAppendHostFunction, Swap{}, Any,
                                                Any, Any, Any, Any, Count, Any>::wrap},
    {"zeCommandListEndGraphCaptureExp",
     Wrapper<Id::zeCommandListEndGraphCaptureExt, Swap{1, 2}, Any, Any, Any>::wrap},
    {"zeCommandListImmediateAppendCommandListsExp",
     Wrapper<Id::zeCommandListImmediateAppendCommandListsExp, Swap{}, Any, Count, Any, Any, Count,
             Any>::wrap},
    {"zeCommandListInstantiateGraphExp",
     Wrapper<Id::zeGraphInstantiateExt, Swap{1, 2}, Any, Any, Any>::wrap},
    {"zeExecutableGraphDestroyExp", Wrapper<Id::zeExecutableGraphDestroyExt, Swap{}, Any>::wrap},
    {"zeGraphDestroyExp", Wrapper<Id::zeGraphDestroyExt, Swap{}, Any>::wrap},
    {"zexCommandListAppendMemoryCopyWithParameters",
     Wrapper<Id::zeCommandListAppendMemoryCopyWithParameters, Swap{5, 7}, Any, Any, Any, Size, Any,
             Count, Any, Any>::wrap},
    {"zexCommandListAppendMemoryFillWithParameters",
     Wrapper<Id::zeCommandListAppendMemoryFillWithParameters, Swap{}, Any, Any, Any, Size, Size,
             Any, Any, Count, Any>::wrap},
    {"zexCounterBasedEventCreate2",
     Wrapper<Id::zeEventCounterBasedCreate, Swap{}, Any, Any, Any, Any>::wrap},
};

/// Such a function takes the driver's own handles, which the features know only if they are the
/// loader's.
bool loader_wraps_handles(ze_driver_handle_t driver) {
  void* native = driver;
  api().zelLoaderTranslateHandle(ZEL_HANDLE_DRIVER, driver, &native);
  return native != driver;
}

void looked_up(ze_driver_get_extension_function_address_params_t& p) {
  const std::string_view name = *p.pname;
  const auto* found = std::ranges::find(wrappable, name, &Wrappable::name);
  void*& address = **p.pppFunctionAddress;
  if (found == std::end(wrappable) || address == nullptr) return;
  if (void* wrapper = loader_wraps_handles(*p.phDriver) ? nullptr : found->wrap(address)) {
    address = wrapper;
  } else if (name.starts_with("zeCommandList") && name.find("Append") != std::string_view::npos) {
    recorder::note(fmt::format(
        "whatever the program submits through {} is missing: the loader serves several drivers, "
        "and hides their handles",
        name));
  }
}

}  // namespace

void add_to(Chain& chain) { chain.after<looked_up>(fn::zeDriverGetExtensionFunctionAddress); }

}  // namespace oclze::ze_tracer::lookup
