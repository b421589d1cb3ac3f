#include "layers/ze/programs.hpp"

#include "base/immortal.hpp"
#include "dump/dump.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ze/tracer.hpp"
#include "ze/binary.hpp"
#include "ze/dump.hpp"
#include "ze/status.hpp"

namespace oclze::ze_tracer {
namespace {

auto& modules() { return immortal<recorder::ByHandle<ze_module_handle_t, DumpId>>(); }

struct Build {
  ze_module_create_params_t& p;
  trace::Slot slot = recorder::begin({trace::Activity::build, Api::level_zero, "zeModuleCreate"});
  std::uint64_t start_ns = host_time_ns();

  void finish(ze_result_t status) const {
    const bool built = status == ZE_RESULT_SUCCESS;
    if (!built && !ze::is_build_failure(status)) return slot.set_state(trace::State::refused);
    const std::uint64_t duration_ns = host_time_ns() - start_ns;
    recorder::finish_on_host(slot, start_ns);
    dump::if_wanted([&]() -> Result<void> {
      ze_module_handle_t module = built ? **p.pphModule : nullptr;
      const std::string log = *p.pphBuildLog != nullptr
                                  ? ze::read_log(api(), *p.phContext, status, **p.pphBuildLog)
                                  : "";
      const std::uint64_t id = OCLZE_TRY(
          ze::dump_build(api(), module, *p.phDevice, ze::input_of(**p.pdesc), log, duration_ns));
      if (built) modules().set(module, id);
      return {};
    });
  }
};

auto building(ze_module_create_params_t& p) { return std::make_unique<Build>(Build{p}); }
void destroying_module(ze_module_destroy_params_t& p) { modules().take(*p.phModule); }

}  // namespace

DumpId dumped_build_of(ze_module_handle_t module) { return modules().get(module); }

void trace_programs(const Tracer& tracer) {
  tracer.around<building>("zeModuleCreate");
  tracer.before<destroying_module>("zeModuleDestroy");
}

}  // namespace oclze::ze_tracer
