// Follows what each module is built from, which tells a kernel from others of its name.

#include "layers/ze/chain.hpp"
#include "layers/ze/modules.hpp"
#include "ze/module_inputs.hpp"

namespace oclze::ze_tracer::inputs {
namespace {

struct Build {
  ze_module_create_params_t& p;
  std::uint64_t start_ns = host_time_ns();

  void finish(ze_result_t status) const {
    if (status != ZE_RESULT_SUCCESS) return;
    const auto input = recorder::describe_inputs(ze::inputs_of(**p.pdesc));
    known_modules().set(**p.pphModule, {input});
    recorder::add_built(input, Key().add_address(*p.phDevice), start_ns);
  }
};

auto building(ze_module_create_params_t& p) { return std::make_unique<Build>(Build{p}); }

void destroying_module(ze_module_destroy_params_t& p) { known_modules().take(*p.phModule); }

}  // namespace

void add_to(Chain& chain) {
  chain.around<building>(fn::zeModuleCreate);
  chain.before<destroying_module>(fn::zeModuleDestroy);
}

}  // namespace oclze::ze_tracer::inputs
