#include "dump/dump.hpp"

#include "layers/ze/chain.hpp"
#include "layers/ze/modules.hpp"
#include "ze/binary.hpp"
#include "ze/dump.hpp"
#include "ze/module_inputs.hpp"
#include "ze/status.hpp"

namespace oclze::ze_tracer::dumping {
namespace {

struct Build {
  ze_module_create_params_t& p;
  dump::Attempt attempt;
  std::uint64_t start_ns = host_time_ns();

  void finish(ze_result_t status) const {
    const bool built = status == ZE_RESULT_SUCCESS;
    if (!built && !ze::is_build_failure(status)) return;
    const std::uint64_t duration_ns = host_time_ns() - start_ns;
    dump::if_wanted([&]() -> Result<void> {
      recorder::follow_folder();
      ze_module_handle_t module = built ? **p.pphModule : nullptr;
      const std::string log = *p.pphBuildLog != nullptr
                                  ? ze::read_log(api(), *p.phContext, status, **p.pphBuildLog)
                                  : "";
      const std::uint64_t id = OCLZE_TRY(
          ze::dump_build(api(), module, *p.phDevice, ze::inputs_of(**p.pdesc), log, duration_ns));
      if (built) known_modules().change(module, [&](KnownModule& known) { known.dump_id = id; });
      return {};
    });
  }
};

std::unique_ptr<Build> building(ze_module_create_params_t& p) {
  if (*p.pdesc == nullptr || *p.phDevice == nullptr) return nullptr;
  recorder::follow_folder();
  return std::make_unique<Build>(
      Build{p, ze::dump_attempt(api(), *p.phDevice, ze::inputs_of(**p.pdesc))});
}

}  // namespace

void add_to(Chain& chain) {
  if (!dump::wanted()) return;
  chain.around<building>(fn::zeModuleCreate);
}

}  // namespace oclze::ze_tracer::dumping
