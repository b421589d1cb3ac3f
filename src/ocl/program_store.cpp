#include <oclze/ocl/program.hpp>
#include <oclze/ocl/program_store.hpp>

#include "recipe/built_programs.hpp"

namespace oclze::ocl {

struct __attribute__((visibility("hidden"))) ProgramStore::State
    : BuiltPrograms<Program, cl_program> {
  State(cl_context context, cl_device_id device)
      : BuiltPrograms(
            [=](const BuildRecipe& recipe) { return ocl::build(context, device, recipe); }) {}
};

ProgramStore::ProgramStore(cl_context context, cl_device_id device)
    : state_(std::make_unique<State>(context, device)) {}

ProgramStore::~ProgramStore() = default;

Result<cl_program> ProgramStore::get(const BuildRecipe& recipe) { return state_->get(recipe); }

std::vector<Result<cl_program>> ProgramStore::get_all(const std::vector<BuildRecipe>& recipes,
                                                      unsigned threads) {
  return build_each(recipes, threads, [&](const BuildRecipe& recipe) { return get(recipe); });
}

std::size_t ProgramStore::size() const { return state_->size(); }

}  // namespace oclze::ocl
