#include "base/launch_shape.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/settings.hpp"
#include "base/text.hpp"

namespace oclze {

std::string to_string(const Range& range) {
  return fmt::format("{}", fmt::join(range.data(), range.data() + range.dimensions(), "x"));
}

Result<Range> parse_range(std::string_view text) {
  std::string plain = to_lower(text);
  constexpr std::string_view times_sign = "\u00d7";
  for (auto at = plain.find(times_sign); at != std::string::npos; at = plain.find(times_sign))
    plain.replace(at, times_sign.size(), 1, 'x');
  std::vector<std::size_t> sizes;
  for (const std::string& size : split(plain, "x,* \t\r\n"))
    sizes.push_back(parse_count(size).value_or(0));
  if (sizes.empty() || sizes.size() > 3 || std::ranges::count(sizes, 0) > 0) {
    return make_error(ErrorKind::invalid_argument,
                      "'{}' is not one to three sizes, such as 64 or 16x16", text);
  }
  return range_of(sizes.data(), static_cast<std::uint32_t>(sizes.size()));
}

Result<std::optional<Range>> parse_local(std::string_view text) {
  if (to_lower(trim(text)) == "auto") return std::optional<Range>();
  return std::optional(OCLZE_TRY(parse_range(text)));
}

Result<Range> fit_local(const Range& local, const Range& global) {
  for (std::uint32_t axis = global.dimensions(); axis < 3; ++axis) {
    if (local[axis] == 1) continue;
    return make_error(ErrorKind::invalid_argument,
                      "groups of {} have more axes than a launch of {}", to_string(local),
                      to_string(global));
  }
  return range_of(local.data(), global.dimensions());
}

Error launch_error(std::string_view kernel, const LaunchShape& shape, Error refusal) {
  const std::string groups = shape.local ? " in groups of " + to_string(*shape.local) : "";
  return in_context(
      fmt::format("launching '{}' over {}{}", kernel, to_string(shape.global), groups),
      std::move(refusal));
}

}  // namespace oclze
