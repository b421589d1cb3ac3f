#include "replay/judge.hpp"

#include "base/error.hpp"
#include "base/program_input.hpp"
#include "replay/recipe.hpp"

namespace oclze::replay {

Result<void> Judge::check_types() const {
  const auto& arguments = stage_.arguments();
  for (const auto& [key, type] : setup_.types) {
    bool is_known = false;
    for (std::size_t i = 0; i < arguments.size(); ++i)
      is_known |= arguments[i].name == key || std::to_string(i) == key;
    if (!is_known)
      return make_error(ErrorKind::invalid_argument, "--type: the kernel has no argument '{}'",
                        key);
  }
  return {};
}

std::string Judge::label_of(std::size_t memory) const {
  const auto& arguments = stage_.arguments();
  for (std::size_t i = arguments.size(); i-- > 0;) {
    const capture::Argument& each = arguments[i];
    if (each.kind == capture::Argument::Kind::memory && each.memory == memory &&
        each.offset + each.size == stage_.input(memory).size())
      return capture::argument_label(arguments, i);
  }
  return fmt::format("memory {}", memory);
}

std::optional<ElementType> Judge::resolve_typedef(const std::string& declared) {
  const auto [known, is_new] = typedefs_.try_emplace(declared);
  capture::Program program = stage_.captured().program;
  if (!is_new || program.units.size() != 1 || program.units[0].kind != InputKind::source)
    return known->second;
  std::string& source = program.units[0].code.bytes;
  source = std::string(source_text(source)) + type_probe(declared);
  const auto probe = stage_.rig().build(
      recipe_for(stage_.rig().device, stage_.captured().device, program), type_probe_name);
  if (probe && (*probe)->required_local) known->second = probed_type(*(*probe)->required_local);
  return known->second;
}

ElementType Judge::type_of(std::size_t index) {
  const capture::Argument& argument = stage_.arguments()[index];
  for (const std::string& key : {argument.name.value_or(""), std::to_string(index)}) {
    if (const auto given = setup_.types.find(key); given != setup_.types.end())
      return given->second;
  }
  if (const auto& image = stage_.captured().memory[argument.memory].image)
    return element_type_of(*image);
  if (!argument.type) return {};
  const auto plain = element_type_named(*argument.type);
  return plain ? *plain : resolve_typedef(*argument.type).value_or(ElementType());
}

void Judge::compare_memory(std::size_t memory, std::string_view expected, std::string_view found,
                           std::vector<Difference>& differences) {
  if (expected == found) return;
  // Maps where each argument starts and ends to its number. A constant one yields to another.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::size_t> windows;
  for (std::size_t i = 0; i < stage_.arguments().size(); ++i) {
    const capture::Argument& each = stage_.arguments()[i];
    if (each.kind != capture::Argument::Kind::memory || each.memory != memory) continue;
    std::size_t& owner =
        windows.try_emplace({each.offset, each.offset + each.size}, i).first->second;
    if (stage_.kernel().is_constant[owner]) owner = i;
  }
  const auto add = [&](std::uint64_t start, std::uint64_t end,
                       std::optional<std::size_t> argument) {
    const std::string_view wanted = expected.substr(start, end - start);
    const std::string_view got = found.substr(start, end - start);
    if (wanted == got) return;
    auto difference = replay::compare(wanted, got, argument ? type_of(*argument) : ElementType(),
                                      setup_.tolerance);
    if (!difference) return;
    difference->argument = argument;
    difference->label = argument ? capture::argument_label(stage_.arguments(), *argument)
                                 : fmt::format("memory {}, outside the arguments", memory);
    differences.push_back(*std::move(difference));
  };
  std::uint64_t covered = 0;
  for (auto window = windows.begin(); window != windows.end(); ++window) {
    auto [start, end] = window->first;
    // An address has no end of its own, so the next argument's start stands for that.
    if (const auto next = std::next(window);
        stage_.captured().memory[memory].address != 0 && next != windows.end())
      end = next->first.first;
    if (start > covered) add(covered, start, std::nullopt);
    add(start, end, window->second);
    covered = std::max(covered, end);
  }
  add(covered, expected.size(), std::nullopt);
}

std::vector<Difference> Judge::compare(const Outputs& expected, const Outputs& found) {
  std::vector<Difference> differences;
  for (std::size_t i = 0; i < found.contents.size(); ++i)
    compare_memory(i, expected.contents[i], found.contents[i], differences);
  for (const auto& [memory, guard] : found.overruns) {
    if (expected.overruns.contains(memory) && expected.overruns.at(memory) == guard) continue;
    differences.push_back(
        replay::compare(stage_.guard_of(memory), guard, {}, {}).value_or(Difference()));
    differences.back().label = "past the end of " + label_of(memory);
  }
  return differences;
}

std::vector<Difference> Judge::compare_with_capture(const Outputs& outputs) {
  const std::vector<std::string>& found = outputs.contents;
  const PointerFinder finder(stage_.captured(), stage_.arguments());
  std::vector<Difference> differences;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const std::string& captured = stage_.captured().memory[i].after->bytes;
    StoredPointers pointers = finder.in_memory(i, captured);
    // A word that came out as it was captured is no pointer.
    std::erase_if(pointers, [&](const StoredPointer& each) {
      return captured.compare(each.position, sizeof(void*), found[i], each.position,
                              sizeof(void*)) == 0;
    });
    std::string moved = pointers.empty() ? "" : captured;
    const bool has_moved = !pointers.empty() && stage_.rewrite(pointers, moved.data());
    compare_memory(i, has_moved ? moved : captured, found[i], differences);
  }
  return differences;
}

}  // namespace oclze::replay
