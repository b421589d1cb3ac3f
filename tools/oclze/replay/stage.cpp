#include "replay/stage.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/program_input.hpp"
#include "capture/signature.hpp"
#include "replay/recipe.hpp"
#include "system/simulation.hpp"

namespace oclze::replay {
namespace {

using ArgumentRole = capture::Argument::Kind;

}  // namespace

Result<Stage> Stage::open(const Capture& capture, const Setup& setup, bool only_buffers) {
  const auto& simulated = capture.launch.device.simulated;
  if (simulated && !setup.device && !setup.is_simulating) {
    const system::SimulatedGpu gpu = OCLZE_TRY(system::find_simulated_gpu(*simulated));
    OCLZE_TRY(system::simulate(gpu));
  }
  auto rig = OCLZE_TRY(open_rig(capture.launch, setup.device, only_buffers));
  fs::current_path(capture.folder);
  return Stage(capture, setup, std::move(rig));
}

Result<std::unique_ptr<Kernel>> Stage::build(const capture::Program& program) {
  auto kernel =
      OCLZE_TRY(rig_->build(recipe_for(rig_->device, launch_.device, program), launch_.kernel));
  kernel->arguments = capture::completed(kernel->arguments, program, launch_.kernel);
  OCLZE_TRY(capture::check_same_arguments(
      kernel_ ? kernel_->arguments : capture::Signature(arguments_.size()), kernel->arguments));
  return kernel;
}

Result<void> Stage::describe_arguments() {
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    capture::Argument& argument = arguments_[i];
    const ArgumentInfo& declared = kernel_->arguments[i];
    if (declared.name) argument.name = declared.name;
    if (declared.type_name) argument.type = declared.type_name;
    const ArgumentKind kind = capture::passed_as(declared.kind);
    // The capture took a number for a handle that it happened to equal.
    const bool is_number =
        declared.kind == ArgumentKind::scalar || declared.kind == ArgumentKind::vector;
    if (is_number && argument.kind != ArgumentRole::value && !argument.bytes.empty())
      argument.kind = ArgumentRole::value;
    if (argument.kind != ArgumentRole::value || kind != ArgumentKind::global_pointer) continue;
    if (std::ranges::any_of(argument.bytes, std::identity())) {
      return make_error(ErrorKind::unsupported,
                        "argument {} is memory that the capture could not hold", i);
    }
    argument.kind = ArgumentRole::null;
  }
  return {};
}

Result<void> Stage::rewrite(const StoredPointers& pointers, void* bytes) const {
  for (const auto& [position, target] : pointers) {
    if (addresses_[target.index] == 0) {
      return make_error(ErrorKind::unsupported,
                        "the launch follows stored pointers, and '{}' has no SVM or USM for them",
                        rig_->device.name);
    }
    const std::uint64_t address = addresses_[target.index] + target.offset;
    std::memcpy(static_cast<char*>(bytes) + position, &address, sizeof address);
  }
  return {};
}

Result<void> Stage::move_pointers() {
  const PointerFinder finder(launch_, arguments_);
  for (std::size_t i = 0; i < launch_.memory.size(); ++i) {
    const StoredPointers pointers = finder.in_memory(i, input(i));
    if (pointers.empty()) continue;
    OCLZE_TRY(rewrite(pointers, moved_inputs_.emplace(i, input(i)).first->second.data()));
    pointers_moved_ += pointers.size();
  }
  for (capture::Argument& argument : arguments_) {
    const StoredPointers pointers = finder.in_value(argument);
    OCLZE_TRY(rewrite(pointers, argument.bytes.data()));
    pointers_moved_ += pointers.size();
  }
  return {};
}

Result<void> Stage::set_up() {
  kernel_ = OCLZE_TRY(build(launch_.program));
  OCLZE_TRY(describe_arguments());
  for (const auto& [key, type] : setup_.types) {
    bool is_known = false;
    for (std::size_t i = 0; i < arguments_.size(); ++i)
      is_known |= arguments_[i].name == key || std::to_string(i) == key;
    if (!is_known)
      return make_error(ErrorKind::invalid_argument, "--type: the kernel has no argument '{}'",
                        key);
  }
  for (const capture::Memory& memory : launch_.memory)
    addresses_.push_back(OCLZE_TRY(rig_->add_memory(memory)));
  return move_pointers();
}

std::string_view Stage::input(std::size_t memory) const {
  const auto moved = moved_inputs_.find(memory);
  return moved != moved_inputs_.end() ? moved->second : launch_.memory[memory].before->bytes;
}

Result<void> Stage::restore(const std::set<std::size_t>& blank) {
  for (std::size_t i = 0; i < launch_.memory.size(); ++i)
    OCLZE_TRY(blank.contains(i) ? rig_->write(i, Bytes(input(i).size()))
                                : rig_->write(i, input(i)));
  return {};
}

Result<void> Stage::restore_only(const std::set<std::size_t>& memories) {
  for (const std::size_t i : memories) OCLZE_TRY(rig_->write(i, input(i)));
  return {};
}

Result<Contents> Stage::read() {
  Contents contents(launch_.memory.size());
  for (std::size_t i = 0; i < contents.size(); ++i) contents[i] = OCLZE_TRY(rig_->read(i));
  return contents;
}

std::set<std::size_t> Stage::written_in(const Contents& outputs) const {
  std::set<std::size_t> written;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i] != input(i)) written.insert(i);
  }
  return written;
}

std::optional<ElementType> Stage::resolve_typedef(const std::string& declared) {
  const auto [known, is_new] = typedefs_.try_emplace(declared);
  capture::Program program = launch_.program;
  if (!is_new || program.units.size() != 1 || program.units[0].kind != InputKind::source)
    return known->second;
  std::string& source = program.units[0].code.bytes;
  source = std::string(source_text(source)) + type_probe(declared);
  const auto probe =
      rig_->build(recipe_for(rig_->device, launch_.device, program), type_probe_name);
  if (probe && (*probe)->required_local) known->second = probed_type(*(*probe)->required_local);
  return known->second;
}

ElementType Stage::type_of(std::size_t index) {
  const capture::Argument& argument = arguments_[index];
  for (const std::string& key : {argument.name.value_or(""), std::to_string(index)}) {
    if (const auto given = setup_.types.find(key); given != setup_.types.end())
      return given->second;
  }
  if (const auto& image = launch_.memory[argument.memory].image) return element_type_of(*image);
  if (!argument.type) return {};
  const auto plain = element_type_named(*argument.type);
  return plain ? *plain : resolve_typedef(*argument.type).value_or(ElementType());
}

void Stage::compare_memory(std::size_t memory, std::string_view expected, std::string_view found,
                           std::vector<Difference>& differences) {
  if (expected == found) return;
  // Maps where each argument starts and ends to its number. A constant one yields to another.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::size_t> windows;
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    const capture::Argument& each = arguments_[i];
    if (each.kind != ArgumentRole::memory || each.memory != memory) continue;
    std::size_t& owner =
        windows.try_emplace({each.offset, each.offset + each.size}, i).first->second;
    if (kernel_->is_constant[owner]) owner = i;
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
    difference->label = argument ? capture::argument_label(arguments_, *argument)
                                 : fmt::format("memory {}, outside the arguments", memory);
    differences.push_back(*std::move(difference));
  };
  std::uint64_t covered = 0;
  for (auto window = windows.begin(); window != windows.end(); ++window) {
    auto [start, end] = window->first;
    // An address has no end of its own, so the next argument's start stands for that.
    if (const auto next = std::next(window);
        launch_.memory[memory].address != 0 && next != windows.end())
      end = next->first.first;
    if (start > covered) add(covered, start, std::nullopt);
    add(start, end, window->second);
    covered = std::max(covered, end);
  }
  add(covered, expected.size(), std::nullopt);
}

std::vector<Difference> Stage::compare(const Contents& expected, const Contents& found) {
  std::vector<Difference> differences;
  for (std::size_t i = 0; i < found.size(); ++i)
    compare_memory(i, expected[i], found[i], differences);
  return differences;
}

std::vector<Difference> Stage::compare_with_capture(const Contents& found) {
  const PointerFinder finder(launch_, arguments_);
  std::vector<Difference> differences;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const std::string& captured = launch_.memory[i].after->bytes;
    StoredPointers pointers = finder.in_memory(i, captured);
    // A word that came out as it was captured is no pointer.
    std::erase_if(pointers, [&](const StoredPointer& each) {
      return captured.compare(each.position, sizeof(void*), found[i], each.position,
                              sizeof(void*)) == 0;
    });
    std::string moved = pointers.empty() ? "" : captured;
    const bool has_moved = !pointers.empty() && rewrite(pointers, moved.data());
    compare_memory(i, has_moved ? moved : captured, found[i], differences);
  }
  return differences;
}

}  // namespace oclze::replay
