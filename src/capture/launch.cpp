#include "capture/launch.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace oclze::capture {

bool Launch::has_inputs() const {
  return !program.units.empty() &&
         std::ranges::count(arguments, Argument::Kind::missing, &Argument::kind) == 0 &&
         std::ranges::all_of(memory, [](const Memory& each) { return each.before.has_value(); });
}

bool Launch::has_outputs() const {
  return !device.simulated &&
         std::ranges::all_of(memory, [](const Memory& each) { return each.after.has_value(); });
}

std::string argument_label(const std::vector<Argument>& arguments, std::size_t index) {
  const auto& name = arguments.at(index).name;
  return name ? fmt::format("argument {} ({})", index, *name) : fmt::format("argument {}", index);
}

}  // namespace oclze::capture
