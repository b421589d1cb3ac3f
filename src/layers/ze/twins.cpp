#include "layers/ze/twins.hpp"

#include <mutex>

#include "capture/signature.hpp"
#include "layers/common/by_handle.hpp"
#include "layers/ze/own_modules.hpp"
#include "ze/kernel.hpp"

namespace oclze::ze_tracer::rules {
namespace {

using recorder::changes::Rule;

struct TwinModule {
  std::once_flag once;
  Result<ze_module_handle_t> module = Error();
};

/// A module goes by its rule, its device and its kernel's name.
using TwinModules = std::map<std::uint64_t, std::shared_ptr<TwinModule>>;
auto& twin_modules() { return immortal<recorder::ByHandle<ze_module_handle_t, TwinModules>>(); }

/// Makes a call that the inner features see.
#define OCLZE_INNER_CALL(function, ...) \
  ze::check(#function, inner().call(fn::function, api().function, __VA_ARGS__))

Result<capture::Signature> signature_of(ze_kernel_handle_t kernel, const capture::Program& program,
                                        const std::string& name) {
  return capture::completed(
      capture::Signature(OCLZE_TRY(ze::properties_of(api(), kernel)).numKernelArgs), program, name);
}

void destroy_twin(ze_kernel_handle_t twin) {
  inner().call(fn::zeKernelDestroy, api().zeKernelDestroy, twin);
}

}  // namespace

Twins::~Twins() {
  for (const auto& [rule, twin] : by_rule_) {
    if (twin) destroy_twin(*twin);
  }
}

Result<ze_kernel_handle_t> Twins::make(const Rule& rule, const KernelState& state) const {
  const capture::Program original = state.input ? state.input->kept : capture::Program();
  const capture::Program changed =
      rule.needs_build() ? OCLZE_TRY(rule.twin_program(state.input, name_)) : original;
  ze_module_handle_t module = state.module;
  if (module == nullptr)
    return make_error(ErrorKind::unsupported, "the kernel's creation was not seen");
  if (rule.needs_build()) {
    std::shared_ptr<TwinModule> built;
    twin_modules().change(module, [&](TwinModules& all) {
      const Key key = Key().add_address(&rule).add_address(device_).add_text(name_);
      built = all.try_emplace(key.value(), std::make_shared<TwinModule>()).first->second;
    });
    std::call_once(built->once,
                   [&] { built->module = build_module(inner(), context_, device_, changed); });
    module = OCLZE_TRY(built->module);
  }
  const ze_kernel_desc_t named{.stype = ZE_STRUCTURE_TYPE_KERNEL_DESC,
                               .pKernelName = name_.c_str()};
  ze_kernel_handle_t twin = nullptr;
  if (auto made = OCLZE_INNER_CALL(zeKernelCreate, module, &named, &twin); !made)
    return in_context(fmt::format("it has no kernel '{}' to launch", name_),
                      std::move(made).error());
  const auto fits =
      capture::check_same_arguments(signature_of(kernel_, original, name_).value_or({}),
                                    signature_of(twin, changed, name_).value_or({}));
  if (fits) return twin;
  destroy_twin(twin);
  return fits.error();
}

Result<ze_kernel_handle_t> Twins::ready_for(const Rule& rule, const KernelState& state) {
  auto found = by_rule_.find(&rule);
  if (found == by_rule_.end()) found = by_rule_.emplace(&rule, make(rule, state)).first;
  ze_kernel_handle_t twin = OCLZE_TRY(found->second);
  for (std::uint32_t i = 0; i < state.arguments.size(); ++i) {
    const recorder::Passed& each = state.arguments[i];
    if (each.is_set)
      OCLZE_TRY(OCLZE_INNER_CALL(zeKernelSetArgumentValue, twin, i, each.size, each.value()));
  }
  ze_kernel_indirect_access_flags_t indirect = 0;
  api().zeKernelGetIndirectAccess(kernel_, &indirect);
  OCLZE_TRY(OCLZE_ZE_CALL(api(), zeKernelSetIndirectAccess, twin, indirect));
  if (state.offset == state_of(twin).offset) return twin;
  const auto axis = [&](std::size_t index) {
    return static_cast<std::uint32_t>(state.offset.at(index));
  };
  OCLZE_TRY(OCLZE_INNER_CALL(zeKernelSetGlobalOffsetExp, twin, axis(0), axis(1), axis(2)));
  return twin;
}

#undef OCLZE_INNER_CALL

void destroy_twin_modules(ze_module_handle_t original) {
  for (const auto& [key, built] : twin_modules().take(original)) {
    if (built->module) inner().call(fn::zeModuleDestroy, api().zeModuleDestroy, *built->module);
  }
}

}  // namespace oclze::ze_tracer::rules
