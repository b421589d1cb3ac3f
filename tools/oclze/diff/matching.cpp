#include <algorithm>
#include <iterator>
#include <set>

#include "base/text.hpp"
#include "diff/diff.hpp"

namespace oclze::diff {
namespace {

std::vector<std::string> words_of(const std::optional<std::string>& options) {
  return split(options.value_or(""), " \t\r\n");
}

template <class T>
bool differ(const std::optional<T>& a, const std::optional<T>& b) {
  return a && b && *a != *b;
}

/// Gives the traits that tell a kernel from others of its name, the most important first.
auto traits_of(const Kernel& kernel) {
  std::array<std::optional<std::uint64_t>, figures.size()> numbers;
  std::ranges::transform(figures, numbers.begin(),
                         [&](const Figure& figure) { return figure.of(kernel); });
  return std::tuple(kernel.target, words_of(kernel.options), kernel.source, numbers);
}

using Traits = decltype(traits_of(Kernel()));
using Distance = std::array<std::size_t, 4>;

Distance distance(const Traits& a, const Traits& b) {
  const auto& [a_target, a_options, a_source, a_figures] = a;
  const auto& [b_target, b_options, b_source, b_figures] = b;
  std::size_t words = 0;
  for (const auto& word : a_options) words += std::ranges::count(b_options, word) == 0 ? 1 : 0;
  for (const auto& word : b_options) words += std::ranges::count(a_options, word) == 0 ? 1 : 0;
  std::size_t numbers = 0;
  for (std::size_t i = 0; i < a_figures.size(); ++i)
    numbers += a_figures[i] != b_figures[i] ? 1 : 0;
  return {a_target != b_target ? 1U : 0U, words, a_source != b_source ? 1U : 0U, numbers};
}

struct Namesakes {
  std::multimap<Traits, Kernel> before;
  std::multimap<Traits, Kernel> after;
};

void match_namesakes(Namesakes& kernels, std::vector<Pair>& pairs) {
  auto& [before, after] = kernels;
  const auto pair_up = [&](auto was, auto is) {
    pairs.push_back({std::move(kernels.before.extract(was).mapped()),
                     std::move(kernels.after.extract(is).mapped())});
  };
  // Identical kernels are paired first. Most are unchanged, and a tuner may have built thousands.
  for (auto next = after.begin(); next != after.end();) {
    const auto is = next++;
    if (const auto was = before.find(is->first); was != before.end()) pair_up(was, is);
  }

  // If too many kernels are left to compare all pairs, they are matched by target and options
  // alone, and after that in the order of their traits.
  const auto too_many = [&] { return kernels.before.size() * kernels.after.size() > 100'000; };
  for (auto next = after.begin(); next != after.end() && too_many();) {
    const auto is = next++;
    const auto& [target, options, source, numbers] = is->first;
    const auto was = before.lower_bound({target, options, std::nullopt, {}});
    if (was != before.end() && std::get<0>(was->first) == target &&
        std::get<1>(was->first) == options)
      pair_up(was, is);
  }
  while (too_many()) pair_up(before.begin(), after.begin());

  using Place = decltype(before.begin());
  std::vector<std::tuple<Distance, Place, Place>> candidates;
  for (auto was = before.begin(); was != before.end(); ++was) {
    for (auto is = after.begin(); is != after.end(); ++is)
      candidates.emplace_back(distance(was->first, is->first), was, is);
  }
  std::ranges::stable_sort(candidates, {},
                           [](const auto& candidate) { return std::get<0>(candidate); });
  std::set<const Kernel*> taken;
  for (const auto& [apart, was, is] : candidates) {
    if (taken.contains(&was->second) || taken.contains(&is->second)) continue;
    taken.insert({&was->second, &is->second});
    pairs.push_back({std::move(was->second), std::move(is->second)});
  }
  for (auto& [traits, kernel] : before) {
    if (!taken.contains(&kernel)) pairs.push_back({std::move(kernel), std::nullopt});
  }
  for (auto& [traits, kernel] : after) {
    if (!taken.contains(&kernel)) pairs.push_back({std::nullopt, std::move(kernel)});
  }
}

}  // namespace

std::vector<std::string_view> Pair::changes() const {
  std::vector<std::string_view> found;
  if (!before || !after) return found;
  if (differ(before->target, after->target)) found.emplace_back("target");
  if (before->options && after->options && words_of(before->options) != words_of(after->options))
    found.emplace_back("options");
  if (differ(before->source, after->source)) found.emplace_back("source");
  for (const Figure& figure : figures) {
    if (differ(figure.of(*before), figure.of(*after))) found.emplace_back(figure.key);
  }
  return found;
}

std::string_view Pair::status() const {
  if (!before || !after) return before ? "removed" : "added";
  return changes().empty() ? "unchanged" : "changed";
}

std::vector<Pair> match(Kernels before, Kernels after) {
  std::map<std::string, Namesakes> by_name;
  const auto add = [&](Kernel& kernel, auto side) {
    auto& namesakes = by_name[kernel.symbol].*side;
    Traits traits = traits_of(kernel);
    namesakes.emplace(std::move(traits), std::move(kernel));
  };
  for (Kernel& kernel : before) add(kernel, &Namesakes::before);
  for (Kernel& kernel : after) add(kernel, &Namesakes::after);
  std::vector<Pair> pairs;
  for (auto& [name, namesakes] : by_name) match_namesakes(namesakes, pairs);
  return pairs;
}

}  // namespace oclze::diff
