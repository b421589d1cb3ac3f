#include "recording/captures.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "base/text.hpp"
#include "capture/folder.hpp"
#include "capture/request.hpp"
#include "names/demangle.hpp"
#include "recording/summary.hpp"

namespace oclze::recording {
namespace {

/// Counts the fewest edits that turn `part` into any stretch of `text`.
std::size_t edits_to_find(std::string_view part, std::string_view text) {
  std::vector<std::size_t> edits(part.size() + 1);
  std::iota(edits.begin(), edits.end(), 0);
  std::size_t fewest = edits.back();
  for (const char character : text) {
    std::size_t diagonal = 0;
    for (std::size_t i = 1; i < edits.size(); ++i) {
      const std::size_t replaced = diagonal + (part[i - 1] == character ? 0 : 1);
      diagonal = std::exchange(edits[i], std::min({replaced, edits[i] + 1, edits[i - 1] + 1}));
    }
    fewest = std::min(fewest, edits.back());
  }
  return fewest;
}

std::string why_unmet(const capture::Request& request, const Summary& summary) {
  const Row* busiest = nullptr;
  for (const Row* row : summary.rows_of(trace::Activity::kernel)) {
    if (matches_any({request.glob}, row->symbol) &&
        (busiest == nullptr || row->stats.calls > busiest->stats.calls))
      busiest = row;
  }
  if (busiest != nullptr) {
    return fmt::format("no process made launch {} of a variant that matches; {} has {} in all",
                       request.number, busiest->label(), busiest->stats.calls);
  }
  const auto nearest = nearest_kernels(summary, request.glob);
  return nearest.empty() ? "no kernel was launched"
                         : "no kernel's whole name matches; the nearest are " + join(nearest, ", ");
}

}  // namespace

std::vector<std::string> nearest_kernels(const Summary& summary, std::string_view glob) {
  constexpr std::size_t longest_part = 200;
  std::string part = to_lower(glob.substr(0, longest_part));
  std::erase_if(part, [](char character) { return character == '*' || character == '?'; });
  std::vector<std::tuple<std::size_t, std::size_t, std::string>> ranked;
  ranked.reserve(summary.by_name.size());
  for (const Row& row : summary.by_name)
    ranked.emplace_back(edits_to_find(part, to_lower(row.name)), row.name.size(), row.label());
  std::ranges::sort(ranked);
  std::vector<std::string> names(std::min<std::size_t>(ranked.size(), 3));
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = std::get<std::string>(ranked[i]);
  return names;
}

void add_captures(const fs::path& recording, Summary& summary) {
  const auto folders = capture::captures_in(recording);
  if (!folders) return summary.notes.push_back(folders.error().message);
  for (const fs::path& folder : *folders) {
    if (const auto launch = capture::read_launch(folder)) {
      summary.captures.push_back(
          {folder, launch->kernel, launch->number, launch->has_inputs(), launch->missing});
    } else {
      summary.notes.push_back(launch.error().message);
    }
  }
  constexpr std::size_t longest_list = 1 << 20;
  const auto asked =
      read_file(recording / capture::layout::captures / capture::layout::requests, longest_list);
  for (const capture::Request& request : capture::parse_requests(asked.value_or("")).value_or({})) {
    const bool is_met = std::ranges::any_of(summary.captures, [&](const Captured& each) {
      return each.number == request.number && matches_any({request.glob}, each.symbol);
    });
    if (is_met || request.site) continue;
    summary.notes.push_back(fmt::format("'{}' captured nothing: {}", capture::to_string(request),
                                        why_unmet(request, summary)));
  }
}

}  // namespace oclze::recording
