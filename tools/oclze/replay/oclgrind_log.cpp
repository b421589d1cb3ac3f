#include "replay/oclgrind_log.hpp"

#include <algorithm>
#include <map>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace oclze::replay {
namespace {

Fault fault_titled(std::string_view title) {
  const std::string message(trim(title.substr(0, title.find(" address 0x"))));
  const bool is_access = title.starts_with("Invalid read") || title.starts_with("Invalid write") ||
                         title.starts_with("Index (");
  return {is_access && !contains(title, "-only buffer") ? "out_of_bounds"
          : contains(title, "data race")                ? "race"
          : contains(title, "divergence")               ? "divergence"
                                                        : "other",
          message};
}

/// Gives what is between `open` and the next `close`, or nothing.
std::string_view between(std::string_view line, std::string_view open, char close) {
  const std::size_t at = line.find(open);
  if (at == std::string_view::npos) return {};
  line.remove_prefix(at + open.size());
  return line.substr(0, line.find(close));
}

void add_detail(std::string_view line, bool follows_position, Fault& fault) {
  if (follows_position && !fault.places.empty()) {
    fault.places.back().code = line;
  } else if (line.starts_with("At line ")) {
    if (fault.places.empty() || fault.places.back().line) fault.places.emplace_back();
    FaultPlace& place = fault.places.back();
    place.line = leading_number<std::uint64_t>(between(line, "At line ", ' '));
    const std::string_view file = between(line, ") of ", ':');
    if (file != "input.cl" && file != "<source>") place.file = file;
  } else if (contains(line, "ntity:")) {
    FaultPlace& place = fault.places.emplace_back();
    for (const std::string& id : split(between(line, "Global(", ')'), ","))
      place.work_item.push_back(parse_number<std::uint64_t>(id).value_or(0));
  }
}

std::string key_of(const Fault& fault) {
  std::vector<std::string> parts;
  parts.reserve(fault.places.size());
  for (const FaultPlace& place : fault.places)
    parts.push_back(place.file + ':' + std::to_string(place.line.value_or(0)));
  std::ranges::sort(parts);
  return (fault.message.starts_with("Index (") ? "Index" : fault.message) + join(parts, " ");
}

}  // namespace

std::vector<Fault> read_faults(std::string_view log) {
  // A fault is a title at the start of a line, and indented details.
  std::vector<Fault> all;
  bool follows_position = false;
  for (const std::string& line : split(log, "\n")) {
    if (line.starts_with("Oclgrind: ")) continue;
    if (!line.starts_with('\t') && !line.starts_with(' ')) {
      all.push_back(fault_titled(line));
    } else if (!all.empty()) {
      add_detail(trim(line), follows_position, all.back());
    }
    follows_position = !all.empty() && line.starts_with("\tAt line ");
  }

  std::vector<Fault> distinct;
  std::map<std::string, std::size_t> positions;
  for (Fault& fault : all) {
    const auto [known, is_new] = positions.try_emplace(key_of(fault), distinct.size());
    if (is_new) distinct.push_back(std::move(fault));
    if (!is_new) ++distinct[known->second].count;
  }
  return distinct;
}

}  // namespace oclze::replay
