#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "inspect/inspect.hpp"
#include "names/demangle.hpp"

namespace oclze::inspect {
namespace {

/// Counts the letters that must change for `wanted` to be a part of `name`.
std::size_t distance_to_part(std::string_view wanted, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  for (const char letter : wanted) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == name[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return std::ranges::min(row);
}

std::vector<std::string> nearest_names(const Kernels& kernels, const std::string& pattern) {
  constexpr std::size_t most_shown = 5;
  const std::string wanted = to_lower(pattern.substr(0, 256));
  std::set<std::tuple<std::size_t, std::size_t, std::string>> ranked;
  for (const Kernel& kernel : kernels) {
    const std::string name = demangled(kernel.symbol);
    ranked.emplace(distance_to_part(wanted, to_lower(name)), name.size(), name);
  }
  std::vector<std::string> names;
  for (const auto& [distance, size, name] : ranked) {
    if (names.size() < most_shown) names.push_back(name);
  }
  return names;
}

}  // namespace

Result<void> select(Kernels& kernels, const std::string& pattern) {
  const auto matches = [&](const Kernel& kernel) { return matches_any({pattern}, kernel.symbol); };
  if (std::ranges::none_of(kernels, matches)) {
    return make_error(ErrorKind::invalid_argument, "no kernel is named '{}'; {}", pattern,
                      kernels.empty()
                          ? "there are none"
                          : "the nearest are " + join(nearest_names(kernels, pattern), ", "));
  }
  std::erase_if(kernels, std::not_fn(matches));
  return {};
}

}  // namespace oclze::inspect
