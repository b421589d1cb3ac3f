#include "replay/stage.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "capture/signature.hpp"
#include "replay/recipe.hpp"
#include "system/simulation.hpp"

namespace oclze::replay {
namespace {

using ArgumentRole = capture::Argument::Kind;

}  // namespace

Result<Stage> Stage::open(const Capture& capture, const Setup& setup, bool is_for_oclgrind) {
  const auto& simulated = capture.launch.device.simulated;
  if (simulated && !setup.device && !setup.is_simulating) {
    const system::SimulatedGpu gpu = OCLZE_TRY(system::find_simulated_gpu(*simulated));
    OCLZE_TRY(system::simulate(gpu));
  }
  auto rig = OCLZE_TRY(open_rig(capture.launch, setup.device, is_for_oclgrind));
  fs::current_path(capture.folder);
  return Stage(capture, std::move(rig), !is_for_oclgrind);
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
  for (std::size_t i = 0; i < launch_.memory.size(); ++i)
    addresses_.push_back(OCLZE_TRY(rig_->add_memory(launch_.memory[i], guard_of(i).size())));
  return move_pointers();
}

std::string_view Stage::input(std::size_t memory) const {
  const auto moved = moved_inputs_.find(memory);
  return moved != moved_inputs_.end() ? moved->second : launch_.memory[memory].before->bytes;
}

std::string_view Stage::guard_of(std::size_t memory) const {
  static const std::string guard(4096, '\xA5');
  return has_guards_ && !launch_.memory[memory].image ? guard : std::string_view();
}

Result<void> Stage::restore(const OtherInputs& others) {
  for (std::size_t i = 0; i < launch_.memory.size(); ++i) {
    OCLZE_TRY(rig_->write(i, 0, others.contains(i) ? others.at(i) : input(i)));
    if (!guard_of(i).empty()) OCLZE_TRY(rig_->write(i, input(i).size(), guard_of(i)));
  }
  return {};
}

Result<void> Stage::restore_only(const std::set<std::size_t>& memories) {
  for (const std::size_t i : memories) OCLZE_TRY(rig_->write(i, 0, input(i)));
  return {};
}

Result<Outputs> Stage::read() {
  Outputs outputs;
  for (std::size_t i = 0; i < launch_.memory.size(); ++i) {
    const std::size_t size = input(i).size();
    outputs.contents.push_back(OCLZE_TRY(rig_->read(i, 0, size)));
    if (guard_of(i).empty()) continue;
    std::string guard = OCLZE_TRY(rig_->read(i, size, guard_of(i).size()));
    if (guard != guard_of(i)) outputs.overruns[i] = std::move(guard);
  }
  return outputs;
}

std::set<std::size_t> Stage::written_in(const Outputs& outputs) const {
  std::set<std::size_t> written;
  for (std::size_t i = 0; i < outputs.contents.size(); ++i) {
    if (outputs.contents[i] != input(i)) written.insert(i);
  }
  return written;
}

}  // namespace oclze::replay
