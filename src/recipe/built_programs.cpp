#include "recipe/built_programs.hpp"

#include "base/hash.hpp"

namespace oclze {

std::string fingerprint_of(const BuildRecipe& recipe) {
  std::string fields = recipe.link_options ? wide_hash(*recipe.link_options) : "";
  for (const BuildUnit& unit : recipe.units) {
    fields += fmt::format("|{} {} {}", static_cast<int>(unit.kind), wide_hash(unit.code),
                          wide_hash(unit.options));
    for (const auto& [name, text] : unit.headers) fields += '"' + wide_hash(name) + wide_hash(text);
    for (const auto& [id, size, bits] : unit.constants)
      fields += fmt::format(",{} {} {}", id, size, bits);
  }
  return wide_hash(fields);
}

}  // namespace oclze
