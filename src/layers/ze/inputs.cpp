// Follows what each module is built from, which tells a kernel from others of its name.

#include "layers/ze/chain.hpp"
#include "layers/ze/modules.hpp"
#include "ze/module_inputs.hpp"

namespace oclze::ze_tracer::inputs {
namespace {

void module_created(ze_module_create_params_t& p) {
  std::vector<recorder::SharedInput> parts;
  for (const ProgramInput& input : ze::inputs_of(**p.pdesc))
    parts.push_back(recorder::describe_input(input));
  known_modules().set(**p.pphModule,
                      {parts.size() == 1 ? parts[0] : recorder::describe_link(parts, "")});
}

void destroying_module(ze_module_destroy_params_t& p) { known_modules().take(*p.phModule); }

}  // namespace

void add_to(Chain& chain) {
  chain.after<module_created>(fn::zeModuleCreate);
  chain.before<destroying_module>(fn::zeModuleDestroy);
}

}  // namespace oclze::ze_tracer::inputs
