#include "replay/compare.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

namespace oclze::replay {
namespace {

double default_tolerance(const ElementType& type) {
  return type.size == 8 ? 1e-10 : type.size == 4 ? 1e-4 : 1e-2;
}

std::string text_of(long double value, const ElementType& type) {
  if (type.kind != ElementType::Kind::floating) return fmt::format("{:.0f}", value);
  return type.size == 8 ? fmt::format("{}", static_cast<double>(value))
                        : fmt::format("{}", static_cast<float>(value));
}

/// Calls `visit(index, expected, found)` for each element whose bytes differ.
template <class Visit>
void for_each_unequal(std::string_view expected, std::string_view found, const ElementType& type,
                      const Visit& visit) {
  for (std::size_t index = 0; index < expected.size() / type.size; ++index) {
    const char* wanted = &expected[index * type.size];
    const char* got = &found[index * type.size];
    if (std::memcmp(wanted, got, type.size) != 0 && (!type.has_padding || index % 4 != 3))
      visit(index, type.value_at(wanted), type.value_at(got));
  }
}

/// Thins out its sample as it goes, so that it needs little memory.
long double typical_size(std::string_view expected, std::string_view found,
                         const ElementType& type) {
  constexpr std::size_t largest_sample = 1 << 16;
  std::vector<long double> sizes;
  std::size_t stride = 1;
  std::size_t seen = 0;
  for_each_unequal(expected, found, type,
                   [&](std::size_t /*index*/, long double wanted, long double /*got*/) {
                     if (!std::isfinite(wanted) || seen++ % stride != 0) return;
                     sizes.push_back(std::abs(wanted));
                     if (sizes.size() < largest_sample) return;
                     for (std::size_t i = 0; i < largest_sample / 2; ++i) sizes[i] = sizes[2 * i];
                     sizes.resize(largest_sample / 2);
                     stride *= 2;
                   });
  if (sizes.empty()) return 0;
  const auto middle = sizes.begin() + static_cast<std::ptrdiff_t>((sizes.size() - 1) / 2);
  std::ranges::nth_element(sizes, middle);
  return *middle;
}

struct Tally {
  Difference difference;
  long double largest = 0;
  long double largest_relative = 0;
};

std::optional<double> if_finite(long double value) {
  const auto narrow = static_cast<double>(value);
  return std::isfinite(narrow) ? std::optional(narrow) : std::nullopt;
}

}  // namespace

std::optional<Difference> compare(std::string_view expected, std::string_view found,
                                  const ElementType& type, std::optional<double> tolerance) {
  if (expected == found) return std::nullopt;
  const std::size_t whole = expected.size() / type.size * type.size;
  if (expected.substr(whole) != found.substr(whole)) return compare(expected, found, {}, tolerance);

  const bool is_float = type.kind == ElementType::Kind::floating;
  const long double typical = is_float ? typical_size(expected, found, type) : 0;
  const double limit = tolerance.value_or(default_tolerance(type));
  Tally within;
  Tally beyond;
  for_each_unequal(
      expected, found, type, [&](std::size_t index, long double wanted, long double got) {
        const bool are_alike = wanted == got || (std::isnan(wanted) && std::isnan(got));
        const bool are_finite = std::isfinite(wanted) && std::isfinite(got);
        const long double error = are_alike ? 0 : are_finite ? std::abs(wanted - got) : INFINITY;
        const long double relative =
            are_alike || !are_finite ? error : error / std::max(std::abs(wanted), typical);
        Tally& tally = is_float && relative <= limit ? within : beyond;
        if (tally.difference.count++ == 0) {
          tally.difference.first_index = index;
          tally.difference.first_expected = text_of(wanted, type);
          tally.difference.first_found = text_of(got, type);
        }
        tally.largest = std::max(tally.largest, error);
        tally.largest_relative = std::max(tally.largest_relative, relative);
      });

  Tally& worst = beyond.difference.count > 0 ? beyond : within;
  if (worst.difference.count == 0) return std::nullopt;
  Difference& difference = worst.difference;
  difference.type = type.name;
  difference.elements = whole / type.size;
  difference.is_tolerated = &worst == &within;
  difference.largest_error = if_finite(worst.largest);
  if (is_float) difference.largest_relative_error = if_finite(worst.largest_relative);
  return std::move(difference);
}

Verdict verdict_of(const std::vector<Difference>& differences) {
  if (differences.empty()) return Verdict::identical;
  return std::ranges::all_of(differences, &Difference::is_tolerated) ? Verdict::within_tolerance
                                                                     : Verdict::different;
}

std::string_view to_string(Verdict verdict) {
  constexpr std::array names{"identical", "within_tolerance", "different", "not_checked"};
  return names.at(static_cast<std::size_t>(verdict));
}

}  // namespace oclze::replay
