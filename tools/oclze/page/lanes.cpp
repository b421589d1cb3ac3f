#include "page/lanes.hpp"

#include <fmt/format.h>

#include "page/document.hpp"

namespace oclze::page {
namespace {

void write_lane(std::ostream& out, const Lane& lane) {
  std::string numbers;
  std::uint64_t before = 0;
  for (const Slice& slice : lane) {
    for (const std::uint64_t number : {slice.start - before, slice.end - slice.start, slice.key}) {
      numbers.append(numbers.empty() ? "" : ",").append(fmt::format_int(number).c_str());
    }
    before = slice.end;
  }
  out << '[' << numbers << ']';
}

}  // namespace

void write_lanes(std::ostream& out, const std::vector<LaneGroup>& groups) {
  out << '[';
  for (const LaneGroup& group : groups) {
    out << (&group == groups.data() ? "" : ",") << R"({"name":)" << embeddable(group.name)
        << R"(,"lanes":[)";
    for (const Lane& lane : group.lanes)
      write_lane(out << (&lane == group.lanes.data() ? "\n" : ",\n"), lane);
    out << "]}";
  }
  out << ']';
}

}  // namespace oclze::page
