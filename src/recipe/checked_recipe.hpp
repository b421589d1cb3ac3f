#pragma once

#include <list>
#include <span>
#include <string>
#include <vector>

#include "base/program_input.hpp"

namespace oclze {

/// A recipe as a driver gets it: checked, and with its headers in its sources. It views the recipe.
class CheckedRecipe {
 public:
  static Result<CheckedRecipe> of(const BuildRecipe& recipe);
  CheckedRecipe(CheckedRecipe&&) noexcept = default;

  /// Gives the one unit. For a link it gives the first unit, with the link's options.
  const ProgramInput& input() const { return input_; }
  /// Gives every unit of a link, or none for a plain build.
  std::span<const ProgramInput> linked() const { return linked_; }

 private:
  CheckedRecipe() = default;
  Result<ProgramInput> input_of(const BuildUnit& unit);

  ProgramInput input_;
  std::vector<ProgramInput> linked_;
  std::list<std::string> expanded_sources_;
};

/// Names a unit of a link in an error.
Error in_unit(std::size_t index, Error error);

}  // namespace oclze
