#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "diff/diff.hpp"
#include "recording/labels.hpp"

namespace oclze::diff {
namespace {

std::vector<std::string> words_of(const std::optional<std::string>& options) {
  return recording::option_words(options.value_or(""));
}

template <class T>
bool differ(const std::optional<T>& a, const std::optional<T>& b) {
  return a && b && *a != *b;
}

const trace::Input* input_of(const Kernel& kernel) {
  return kernel.variant() != nullptr ? kernel.variant()->input.get() : nullptr;
}

/// A dump and a recording hash a source in different ways. A program that caches its binaries
/// builds from another kind of input the second time.
bool sources_differ(const Kernel& a, const Kernel& b) {
  const trace::Input* first = input_of(a);
  const trace::Input* second = input_of(b);
  if (first == nullptr || second == nullptr) return differ(a.source, b.source);
  return first->kind == second->kind &&
         (first->code != second->code || first->constants != second->constants);
}

/// What tells a kernel from others of its name, the most important first.
struct Traits {
  /// The target, the member of a fat binary, and the device.
  std::array<std::string, 3> hardware;
  /// The options and the specialisation constants.
  std::vector<std::string> words;
  std::optional<std::uint64_t> source;
  std::array<std::optional<std::uint64_t>, figures.size()> numbers;

  bool operator<(const Traits& other) const {
    return std::tie(hardware, words, source, numbers) <
           std::tie(other.hardware, other.words, other.source, other.numbers);
  }
};

Traits traits_of(const Kernel& kernel) {
  const trace::Input* input = input_of(kernel);
  Traits traits{
      {kernel.target.value_or(""), kernel.member.value_or(""),
       kernel.variant() != nullptr ? kernel.variant()->device : ""},
      words_of(kernel.options.value_or("") + ' ' + (input != nullptr ? input->constants : "")),
      input != nullptr ? input->code : kernel.source};
  std::ranges::sort(traits.words);
  std::ranges::transform(figures, traits.numbers.begin(),
                         [&](const Figure& figure) { return figure.of(kernel); });
  return traits;
}

using Entry = std::pair<const Traits, Kernel>;
using Distance = std::array<double, 8>;

/// Where the traits leave a tie, kernels that were used alike belong together.
Distance distance(const Entry& was, const Entry& is) {
  const Traits& a = was.first;
  const Traits& b = is.first;
  std::vector<std::string_view> words;
  std::ranges::set_symmetric_difference(a.words, b.words, std::back_inserter(words));
  double numbers = 0;
  for (std::size_t i = 0; i < a.numbers.size(); ++i)
    numbers += a.numbers[i] != b.numbers[i] ? 1 : 0;
  const inspect::Use old_use = was.second.use.value_or(inspect::Use());
  const inspect::Use new_use = is.second.use.value_or(inspect::Use());
  const auto apart = [](std::uint64_t x, std::uint64_t y) {
    return std::abs(std::log1p(x) - std::log1p(y));
  };
  const auto unlike = [](const auto& x, const auto& y) { return x != y ? 1.0 : 0.0; };
  return {unlike(a.hardware[0], b.hardware[0]),
          unlike(a.hardware[1], b.hardware[1]),
          unlike(a.hardware[2], b.hardware[2]),
          static_cast<double>(words.size()),
          unlike(a.source, b.source),
          apart(old_use.calls, new_use.calls),
          numbers,
          apart(old_use.total_ns.value_or(0), new_use.total_ns.value_or(0))};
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
    const Traits& traits = is->first;
    const auto was = before.lower_bound({traits.hardware, traits.words});
    if (was != before.end() && was->first.hardware == traits.hardware &&
        was->first.words == traits.words)
      pair_up(was, is);
  }
  while (too_many()) pair_up(before.begin(), after.begin());

  using Place = decltype(before.begin());
  std::vector<std::tuple<Distance, Place, Place>> candidates;
  for (auto was = before.begin(); was != before.end(); ++was) {
    for (auto is = after.begin(); is != after.end(); ++is)
      candidates.emplace_back(distance(*was, *is), was, is);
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
  if (sources_differ(*before, *after)) found.emplace_back("source");
  for (const Figure& figure : figures) {
    if (differ(figure.of(*before), figure.of(*after))) found.emplace_back(figure.key);
  }
  if (has_other_code && !differ(before->code_bytes, after->code_bytes) &&
      !differ(before->instructions, after->instructions))
    found.emplace_back("code");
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
