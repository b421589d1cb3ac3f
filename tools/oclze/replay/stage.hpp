#pragma once

#include <set>

#include "replay/rig.hpp"
#include "replay/setup.hpp"
#include "replay/stored_pointers.hpp"

namespace oclze::replay {

/// What a launch has left in its memories.
struct Outputs {
  std::vector<std::string> contents;
  /// Has the guard after each memory that the launch wrote past the end of.
  std::map<std::size_t, std::string> overruns;
};

/// Has what some memories are to hold in the place of their inputs.
using OtherInputs = std::map<std::size_t, std::string>;

/// A captured launch, set up on a device. It changes the working folder, and loads a driver, so it
/// belongs in a child process. The capture must outlive it.
class Stage {
 public:
  /// Opens the device. Oclgrind takes only buffers, and watches their true ends itself.
  static Result<Stage> open(const Capture& capture, const Setup& setup,
                            bool is_for_oclgrind = false);

  /// Builds the captured program, and makes its memory.
  Result<void> set_up();

  /// Builds another program, and refuses it if its kernel takes other arguments.
  Result<std::unique_ptr<Kernel>> build(const capture::Program& program);

  /// Puts the inputs and the guards back.
  Result<void> restore(const OtherInputs& others = {});
  Result<void> restore_only(const std::set<std::size_t>& memories);

  Result<std::optional<std::uint64_t>> launch(Kernel& kernel, const std::optional<Range>& local) {
    return rig_->launch(kernel, arguments_, local);
  }

  Result<Outputs> read();

  /// Gives the memories in which these outputs differ from the inputs.
  std::set<std::size_t> written_in(const Outputs& outputs) const;

  /// Makes the pointers in these bytes point into this device's allocations.
  Result<void> rewrite(const StoredPointers& pointers, void* bytes) const;

  const capture::Launch& captured() const { return launch_; }
  Rig& rig() { return *rig_; }
  Kernel& kernel() { return *kernel_; }
  /// Has the captured arguments, with the names and types that the build gave.
  const std::vector<capture::Argument>& arguments() const { return arguments_; }
  std::string_view input(std::size_t memory) const;
  /// Gives the bytes that follow a memory, which may be none.
  std::string_view guard_of(std::size_t memory) const;
  bool holds_pointers(std::size_t memory) const { return moved_inputs_.contains(memory); }
  std::uint64_t pointers_moved() const { return pointers_moved_; }

 private:
  Stage(const Capture& capture, std::unique_ptr<Rig> rig, bool has_guards)
      : launch_(capture.launch),
        rig_(std::move(rig)),
        has_guards_(has_guards),
        arguments_(launch_.arguments) {}

  Result<void> describe_arguments();
  Result<void> move_pointers();

  const capture::Launch& launch_;
  std::unique_ptr<Rig> rig_;
  bool has_guards_;
  std::unique_ptr<Kernel> kernel_;
  std::vector<capture::Argument> arguments_;
  std::vector<std::uint64_t> addresses_;
  /// Has the inputs that hold pointers, with those pointing into this device's allocations.
  std::map<std::size_t, std::string> moved_inputs_;
  std::uint64_t pointers_moved_ = 0;
};

}  // namespace oclze::replay
