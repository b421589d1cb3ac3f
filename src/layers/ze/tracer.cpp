// Builds the chain, and attaches it to the loader's tracing layer.

#include <atomic>
#include <utility>

#include <level_zero/layers/zel_tracing_api.h>

#include "base/immortal.hpp"
#include "layers/ze/calls.hpp"
#include "layers/ze/chain.hpp"
#include "ze/status.hpp"

namespace oclze::ze_tracer {
namespace {

constinit std::atomic<bool> attached{false};
constinit std::atomic<bool> saw_devices{false};

void devices_listed(ze_device_get_params_t& /*p*/) { saw_devices = true; }

using Callback = void (*)(void* parameters, ze_result_t status, void* chain, void** call);

// The loader also reports the calls that the layer makes outside a callback, as it does at exit.
// Both callbacks ignore those.

template <std::size_t Index>
void prologue(void* parameters, ze_result_t /*status*/, void* chain, void** call) {
  if (recorder::Busy::is_on()) return;
  calls::enter(Index);
  *call = static_cast<Chain*>(chain)->enter(Index, parameters);
}

template <std::size_t Index>
void epilogue(void* parameters, ze_result_t status, void* chain, void** call) {
  if (recorder::Busy::is_on()) return;
  static_cast<Chain*>(chain)->leave(Index, parameters, status, *call);
  calls::leave(Index, parameters, status);
}

template <std::size_t... Index>
constexpr auto callbacks_of(std::index_sequence<Index...> /*all*/) {
  return std::to_array<std::pair<Callback, Callback>>({{prologue<Index>, epilogue<Index>}...});
}

/// Callbacks are registered one by one, since the loader's table of them stopped at API 1.0. A
/// function that is newer than the loader is left out.
void register_callbacks(const SharedLibrary& loader, zel_tracer_handle_t tracer) {
  constexpr auto callbacks = callbacks_of(std::make_index_sequence<function_names.size()>());
  for (std::size_t i = 0; i < callbacks.size(); ++i) {
    const auto name = fmt::format("zelTracer{}RegisterCallback", function_names[i] + 2);
    const auto add =
        loader.find<ze_result_t (*)(zel_tracer_handle_t, zel_tracer_reg_t, Callback)>(name.c_str());
    if (add == nullptr) continue;
    add(tracer, ZEL_REGISTER_PROLOGUE, callbacks[i].first);
    add(tracer, ZEL_REGISTER_EPILOGUE, callbacks[i].second);
  }
}

Result<void> attach() {
  // The features are added from the inside out.
  auto& chain = immortal<Chain>();
  timing::add_to(chain);
  kernel_states::add_to(chain);
  capturing::add_to(chain);
  caching::add_to(chain);
  inputs::add_to(chain);
  dumping::add_to(chain);
  added_options::add_to(chain);
  rules::add_to(chain);
  simulation::add_to(chain);
  lookup::add_to(chain);
  chain.after<devices_listed>(fn::zeDeviceGet);
  memory::add_to(chain);
  calls::add_to(chain);
  call_log::add_to(chain);
  host_calls::add_to(chain);

  const auto& library = ze::loader().library;
  const SharedLibrary loader = OCLZE_TRY(library);
  decltype(&zelTracerCreate) create = nullptr;
  decltype(&zelTracerSetEnabled) set_enabled = nullptr;
  ze::bind(library, "zelTracerCreate", create);
  ze::bind(library, "zelTracerSetEnabled", set_enabled);
  const zel_tracer_desc_t description{ZEL_STRUCTURE_TYPE_TRACER_DESC, nullptr, &chain};
  zel_tracer_handle_t tracer = nullptr;
  OCLZE_TRY(ze::check("zelTracerCreate", create(&description, &tracer)));
  register_callbacks(loader, tracer);
  return ze::check("zelTracerSetEnabled", set_enabled(tracer, 1));
}

}  // namespace
}  // namespace oclze::ze_tracer

#pragma GCC visibility push(default)

/// The preloaded library calls this whenever the program has initialised Level Zero.
extern "C" void oclzeAttachTracer() {
  using namespace oclze;
  // The static variable makes a second thread wait until the tracer is attached.
  [[maybe_unused]] static const bool once = [] {
    ze_tracer::attached = true;
    if (!recorder::start()) return true;
    const auto done = guarded(ze_tracer::attach);
    if (!done) {
      recorder::note(
          "Level Zero is not traced; that needs libze_tracing_layer.so.1 and "
          "ZE_ENABLE_TRACING_LAYER=1: " +
          done.error().message);
    }
    return true;
  }();
}

/// The preloaded library calls this at the end of a program that has loaded the tracing layer.
extern "C" void oclzeNoteUntraced() {
  using namespace oclze;
  if (ze_tracer::saw_devices || !recorder::start()) return;
  recorder::note(
      ze_tracer::attached
          ? "no Level Zero device was seen: there is no driver, or the program asked for none"
          : "Level Zero was not traced: it found no driver, or its loader was linked with "
            "-Bsymbolic");
}

#pragma GCC visibility pop
