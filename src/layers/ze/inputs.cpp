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
    std::vector<recorder::SharedInput> parts;
    for (const ProgramInput& input : ze::inputs_of(**p.pdesc))
      parts.push_back(recorder::describe_input(input));
    const auto input = parts.size() == 1 ? parts[0] : recorder::describe_link(parts, "");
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
