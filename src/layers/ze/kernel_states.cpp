#include "layers/ze/kernel_states.hpp"

#include "layers/common/capture/choice.hpp"
#include "layers/common/changes.hpp"
#include "layers/ze/modules.hpp"

namespace oclze::ze_tracer {
namespace kernel_states {
namespace {

auto& states() { return immortal<recorder::ByHandle<ze_kernel_handle_t, KernelState>>(); }

void kernel_made(ze_kernel_create_params_t& p) {
  states().set(**p.pphKernel, {*p.phModule, known_modules().get(*p.phModule).input});
}

void dropping_kernel(ze_kernel_destroy_params_t& p) { states().take(*p.phKernel); }

void argument_set(ze_kernel_set_argument_value_params_t& p) {
  change_state(*p.phKernel, [&](KernelState& state) {
    recorder::set_passed(state.arguments, *p.pargIndex, {*p.pargSize, *p.ppArgValue});
  });
}

void size_set(ze_kernel_set_group_size_params_t& p) {
  change_state(*p.phKernel, [&](KernelState& state) {
    state.group_size = {*p.pgroupSizeX, *p.pgroupSizeY, *p.pgroupSizeZ};
  });
}

void offset_set(ze_kernel_set_global_offset_exp_params_t& p) {
  change_state(*p.phKernel, [&](KernelState& state) {
    state.offset = {*p.poffsetX, *p.poffsetY, *p.poffsetZ};
  });
}

}  // namespace

void add_to(Chain& chain) {
  if (!recorder::captures::are_wanted() && !recorder::changes::has_rules()) return;
  chain.after<kernel_made>(fn::zeKernelCreate);
  chain.before<dropping_kernel>(fn::zeKernelDestroy);
  chain.after<argument_set>(fn::zeKernelSetArgumentValue);
  chain.after<size_set>(fn::zeKernelSetGroupSize);
  chain.after<offset_set>(fn::zeKernelSetGlobalOffsetExp);
}

}  // namespace kernel_states

KernelState state_of(ze_kernel_handle_t kernel) { return kernel_states::states().get(kernel); }

void change_state(ze_kernel_handle_t kernel, const std::function<void(KernelState&)>& how) {
  kernel_states::states().change(kernel, how);
}

}  // namespace oclze::ze_tracer
