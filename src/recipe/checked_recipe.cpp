#include "recipe/checked_recipe.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "recipe/memory_headers.hpp"

namespace oclze {
namespace {

/// A driver would read the options only up to a NUL.
Result<void> check_options(std::string_view options) {
  if (options.find_first_not_of('\0', options.find('\0')) == std::string_view::npos) return {};
  return make_error(ErrorKind::invalid_argument, "the options have a NUL at byte {}",
                    options.find('\0'));
}

}  // namespace

Result<ProgramInput> CheckedRecipe::input_of(const BuildUnit& unit) {
  ProgramInput input{unit.kind, unit.code, unit.options, unit.constants};
  OCLZE_TRY(check_input(input));
  OCLZE_TRY(check_options(unit.options));
  if ((!unit.headers.empty() && unit.kind != InputKind::source) ||
      (!unit.constants.empty() && unit.kind != InputKind::spirv)) {
    return make_error(ErrorKind::invalid_argument,
                      "only a source takes headers, and only SPIR-V takes constants");
  }
  if (!unit.headers.empty()) {
    auto text = OCLZE_TRY(with_headers(as_text(unit.code), unit.headers, unit.options));
    input.bytes = expanded_sources_.emplace_back(std::move(text));
  }
  return input;
}

Result<CheckedRecipe> CheckedRecipe::of(const BuildRecipe& recipe) {
  if (recipe.units.empty())
    return make_error(ErrorKind::invalid_argument, "the recipe has no unit");
  CheckedRecipe checked;
  if (!recipe.link_options && recipe.units.size() == 1) {
    checked.input_ = OCLZE_TRY(checked.input_of(recipe.units.front()));
    return checked;
  }
  const std::string_view link_options =
      recipe.link_options ? *recipe.link_options : std::string_view();
  OCLZE_TRY(check_options(link_options));
  for (const BuildUnit& unit : recipe.units) {
    auto input = checked.input_of(unit);
    if (!input) return in_unit(checked.linked_.size(), std::move(input).error());
    checked.linked_.push_back(*std::move(input));
  }
  checked.input_ = checked.linked_.front();
  checked.input_.options = link_options;
  return checked;
}

Error in_unit(std::size_t index, Error error) {
  return in_context(fmt::format("unit {} of the link", index), std::move(error));
}

}  // namespace oclze
