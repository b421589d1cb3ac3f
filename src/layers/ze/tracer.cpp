#include "layers/ze/tracer.hpp"

#include <atomic>

#include "ze/bind.hpp"
#include "ze/status.hpp"

namespace oclze::ze_tracer {
namespace {

constinit std::atomic<bool> attached{false};
constinit std::atomic<bool> saw_devices{false};

void devices_listed(ze_device_get_params_t& /*p*/) { saw_devices = true; }

Result<void> attach() {
  const Tracer tracer = OCLZE_TRY(Tracer::create());
  for (const auto trace :
       {trace_programs, trace_kernels, trace_transfers, trace_lists, trace_executions, trace_waits})
    trace(tracer);
  tracer.after<devices_listed>("zeDeviceGet");
  OCLZE_TRY(tracer.enable());
  if (!recorder::times_host_calls()) return {};
  const Tracer timer = OCLZE_TRY(Tracer::create());
  time_host_calls(timer);
  return timer.enable();
}

}  // namespace

Result<Tracer> Tracer::create() {
  const auto loader = OCLZE_TRY(ze::open_loader());
  const auto create = loader.find<decltype(&zelTracerCreate)>("zelTracerCreate");
  static int unused_data = 0;  // It must not be null.
  const zel_tracer_desc_t description{ZEL_STRUCTURE_TYPE_TRACER_DESC, nullptr, &unused_data};
  zel_tracer_handle_t handle = nullptr;
  OCLZE_TRY(ze::check("zelTracerCreate", create != nullptr ? create(&description, &handle)
                                                           : ZE_RESULT_ERROR_UNSUPPORTED_FEATURE));
  return Tracer(loader, handle);
}

Result<void> Tracer::enable() const {
  return ze::check("zelTracerSetEnabled",
                   loader_.find<decltype(&zelTracerSetEnabled)>("zelTracerSetEnabled")(handle_, 1));
}

void Tracer::on(std::string_view function, Callback first, Callback last) const {
  enum Moment { prologue, epilogue };
  const std::string name = fmt::format("zelTracer{}RegisterCallback", function.substr(2));
  const auto add =
      loader_.find<ze_result_t (*)(zel_tracer_handle_t, Moment, Callback)>(name.c_str());
  if (add != nullptr && first != nullptr) add(handle_, prologue, first);
  if (add != nullptr && last != nullptr) add(handle_, epilogue, last);
}

}  // namespace oclze::ze_tracer

#pragma GCC visibility push(default)

/// The preloaded library calls this whenever the program has initialised Level Zero.
extern "C" void oclzeAttachTracer() {
  using namespace oclze;
  // A static, so that a second thread does not go on before the tracer is there.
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

/// And this at the end of a program that has loaded the tracing layer.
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
