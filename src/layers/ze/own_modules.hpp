#pragma once

// The modules that features build for themselves.

#include "capture/code_file.hpp"
#include "layers/ze/chain.hpp"
#include "recipe/checked_recipe.hpp"
#include "ze/binary.hpp"
#include "ze/module_description.hpp"
#include "ze/status.hpp"

namespace oclze::ze_tracer {

/// Builds a module that the hooks of `seen_by` see. The caller destroys it.
inline Result<ze_module_handle_t> build_module(const Chain& seen_by, ze_context_handle_t context,
                                               ze_device_handle_t device,
                                               const capture::Program& program) {
  const BuildRecipe recipe = capture::recipe_in_memory(program);
  const auto checked = OCLZE_TRY(CheckedRecipe::of(recipe));
  const bool links = !checked.linked().empty();
  const ze::ModuleDescription description(links ? checked.linked() : std::span(&checked.input(), 1),
                                          links);
  ze_module_handle_t module = nullptr;
  ze_module_build_log_handle_t log = nullptr;
  const ze_result_t status = seen_by.call(fn::zeModuleCreate, api().zeModuleCreate, context, device,
                                          description.get(), &module, &log);
  std::string messages = ze::take_log(api(), context, status, log);
  if (status == ZE_RESULT_SUCCESS) return module;
  Error error = ze::error_of("zeModuleCreate", status);
  error.build_log = std::move(messages);
  return error;
}

}  // namespace oclze::ze_tracer
