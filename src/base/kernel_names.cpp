#include "base/kernel_names.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace oclze {

std::vector<std::string> sorted_kernel_names(std::vector<std::string> names) {
  std::erase(names, shared_code_kernel);
  std::ranges::sort(names);
  return names;
}

Error no_such_kernel(std::string_view name, std::vector<std::string> names, Error refusal) {
  constexpr std::size_t most_shown = 20;
  if (names.size() > most_shown) {
    names[most_shown] = fmt::format("and {} more", names.size() - most_shown);
    names.resize(most_shown + 1);
  }
  refusal.kind = ErrorKind::invalid_argument;
  return in_context(fmt::format("no kernel '{}' among [{}]", name, join(names, ", ")),
                    std::move(refusal));
}

}  // namespace oclze
