#pragma once

#include <functional>
#include <future>
#include <map>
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
      std::unique_lock lock(mutex_);
      const auto found = programs_.find(key);
      const Pending pending = found != programs_.end() ? found->second : build(key, recipe, lock);
      if (lock) lock.unlock();
      const Result<Program>& program = pending.get();
      if (!program) return program.error();
      return program->get();
    });
  }

  std::size_t size() const {
    const std::lock_guard lock(mutex_);
    return programs_.size();
  }

 private:
  using Pending = std::shared_future<Result<Program>>;

  /// Builds without the lock. Those who ask meanwhile share a failure, and later ones try again.
  Pending build(const std::string& key, const BuildRecipe& recipe,
                std::unique_lock<std::mutex>& lock) {
    std::promise<Result<Program>> promise;
    Pending pending = programs_.emplace(key, promise.get_future()).first->second;
    lock.unlock();
    Result<Program> program = build_(recipe);
    if (!program) {
      lock.lock();
      programs_.erase(key);
    }
    promise.set_value(std::move(program));
    return pending;
  }

  std::function<Result<Program>(const BuildRecipe&)> build_;
  mutable std::mutex mutex_;
  std::map<std::string, Pending> programs_;
};

}  // namespace oclze
