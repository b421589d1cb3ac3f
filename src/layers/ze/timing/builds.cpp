#include "layers/ze/timing/hooks.hpp"
#include "ze/status.hpp"

namespace oclze::ze_tracer::timing {
namespace {

struct Build {
  trace::Slot slot =
      recorder::begin({trace::Activity::build, Api::level_zero, fn::zeModuleCreate.name()});
  std::uint64_t start_ns = host_time_ns();

  void finish(ze_result_t status) const {
    if (status == ZE_RESULT_SUCCESS || ze::is_build_failure(status)) {
      recorder::finish_on_host(slot, start_ns);
    } else {
      slot.set_state(trace::State::refused);
    }
  }
};

auto building(ze_module_create_params_t& /*p*/) { return std::make_unique<Build>(); }

}  // namespace

void hook_builds(Chain& chain) { chain.around<building>(fn::zeModuleCreate); }

}  // namespace oclze::ze_tracer::timing
