#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <oclze/recipe.hpp>
#include <oclze/result.hpp>
#include <oclze/ze/handle.hpp>

namespace oclze::ze {

/// Owns the programs that it has built for one device, and builds each recipe once.
///
/// Recipes are compared by their contents. A header on disk is not read again. Any threads may ask
/// at once: those with the same recipe share one build, and the others do not wait for it. A
/// failure is not kept. The context must outlive the store.
class OCLZE_API ProgramStore {
 public:
  ProgramStore(ze_context_handle_t context, ze_device_handle_t device);
  ProgramStore(const ProgramStore&) = delete;
  ProgramStore& operator=(const ProgramStore&) = delete;
  ~ProgramStore();

  /// The store owns the module. Destroy its kernels before the store.
  Result<ze_module_handle_t> get(const BuildRecipe& recipe);

  /// Gets each recipe's program, on threads as `build_all` does.
  std::vector<Result<ze_module_handle_t>> get_all(const std::vector<BuildRecipe>& recipes,
                                                  unsigned threads = 0);

  /// Counts the programs that it holds or is building.
  std::size_t size() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace oclze::ze
