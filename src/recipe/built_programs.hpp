#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include <oclze/recipe.hpp>

#include "base/error.hpp"
#include "recipe/in_parallel.hpp"

namespace oclze {

/// Gives a text that is the same for recipes with the same contents.
std::string fingerprint_of(const BuildRecipe& recipe);

/// Gives what `build` does for each recipe, in their order. `build` must not throw.
template <class Build, class Built = std::invoke_result_t<Build, const BuildRecipe&>>
std::vector<Built> build_each(const std::vector<BuildRecipe>& recipes, unsigned threads,
                              const Build& build) {
  std::vector<Built> built;
  built.reserve(recipes.size());
  while (built.size() < recipes.size()) built.emplace_back(Error());
  in_parallel(recipes.size(), threads, [&](std::size_t i) { built[i] = build(recipes[i]); });
  return built;
}

/// What a `ProgramStore` of either API holds. Thread-safe.
template <class Program, class Native>
class BuiltPrograms {
 public:
  /// `build` must not throw.
  explicit BuiltPrograms(std::function<Result<Program>(const BuildRecipe&)> build)
      : build_(std::move(build)) {}

  Result<Native> get(const BuildRecipe& recipe) noexcept {
    return guarded([&]() -> Result<Native> {
      const std::string key = fingerprint_of(recipe);
      const std::shared_ptr<Slot> slot = slot_for(key);
      const std::lock_guard building(slot->mutex);
      if (!slot->program) {
        slot->program = build_(recipe);
        // Those who are waiting share a failure, and later ones try again.
        if (!*slot->program) forget(key);
      }
      const Result<Program>& program = *slot->program;
      if (!program) return program.error();
      return program->get();
    });
  }

  std::size_t size() const {
    const std::lock_guard lock(mutex_);
    return programs_.size();
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<Result<Program>> program;
  };

  std::shared_ptr<Slot> slot_for(const std::string& key) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Slot>& slot = programs_[key];
    if (!slot) slot = std::make_shared<Slot>();
    return slot;
  }

  void forget(const std::string& key) {
    const std::lock_guard lock(mutex_);
    programs_.erase(key);
  }

  std::function<Result<Program>(const BuildRecipe&)> build_;
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Slot>> programs_;
};

}  // namespace oclze
