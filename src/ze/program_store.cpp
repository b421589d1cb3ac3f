#include <oclze/ze/program.hpp>
#include <oclze/ze/program_store.hpp>

#include "recipe/built_programs.hpp"

namespace oclze::ze {

struct __attribute__((visibility("hidden"))) ProgramStore::State
    : BuiltPrograms<Program, ze_module_handle_t> {
  State(ze_context_handle_t context, ze_device_handle_t device)
      : BuiltPrograms(
            [=](const BuildRecipe& recipe) { return ze::build(context, device, recipe); }) {}
};

ProgramStore::ProgramStore(ze_context_handle_t context, ze_device_handle_t device)
    : state_(std::make_unique<State>(context, device)) {}

ProgramStore::~ProgramStore() = default;

Result<ze_module_handle_t> ProgramStore::get(const BuildRecipe& recipe) {
  return state_->get(recipe);
}

std::vector<Result<ze_module_handle_t>> ProgramStore::get_all(
    const std::vector<BuildRecipe>& recipes, unsigned threads) {
  return build_each(recipes, threads, [&](const BuildRecipe& recipe) { return get(recipe); });
}

std::size_t ProgramStore::size() const { return state_->size(); }

}  // namespace oclze::ze
