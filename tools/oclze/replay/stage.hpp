#pragma once

#include <set>

#include "replay/compare.hpp"
#include "replay/rig.hpp"
#include "replay/setup.hpp"
#include "replay/stored_pointers.hpp"

namespace oclze::replay {

/// Has the contents of each of a launch's memories.
using Contents = std::vector<std::string>;

/// A captured launch, set up on a device. It changes the working folder, and loads a driver, so it
/// belongs in a child process. The capture and the setup must outlive it.
class Stage {
 public:
  /// Opens the device.
  static Result<Stage> open(const Capture& capture, const Setup& setup, bool only_buffers = false);

  /// Builds the captured program, and makes its memory.
  Result<void> set_up();

  /// Builds another program, and refuses it if its kernel takes other arguments.
  Result<std::unique_ptr<Kernel>> build(const capture::Program& program);

  /// Puts the inputs back, with zeros in the place of those in `blank`.
  Result<void> restore(const std::set<std::size_t>& blank = {});
  Result<void> restore_only(const std::set<std::size_t>& memories);

  Result<std::optional<std::uint64_t>> launch(Kernel& kernel, const std::optional<Range>& local) {
    return rig_->launch(kernel, arguments_, local);
  }

  Result<Contents> read();

  /// Gives the memories in which these outputs differ from the inputs.
  std::set<std::size_t> written_in(const Contents& outputs) const;

  std::vector<Difference> compare(const Contents& expected, const Contents& found);
  std::vector<Difference> compare_with_capture(const Contents& found);

  Rig& rig() { return *rig_; }
  Kernel& kernel() { return *kernel_; }
  /// Has the captured arguments, with the names and types that the build gave.
  const std::vector<capture::Argument>& arguments() const { return arguments_; }
  std::string_view input(std::size_t memory) const;
  bool holds_pointers(std::size_t memory) const { return moved_inputs_.contains(memory); }
  std::uint64_t pointers_moved() const { return pointers_moved_; }

 private:
  Stage(const Capture& capture, const Setup& setup, std::unique_ptr<Rig> rig)
      : launch_(capture.launch),
        setup_(setup),
        rig_(std::move(rig)),
        arguments_(launch_.arguments) {}

  Result<void> describe_arguments();
  Result<void> move_pointers();
  Result<void> rewrite(const StoredPointers& pointers, void* bytes) const;
  void compare_memory(std::size_t memory, std::string_view expected, std::string_view found,
                      std::vector<Difference>& differences);
  ElementType type_of(std::size_t argument);
  std::optional<ElementType> resolve_typedef(const std::string& declared);

  const capture::Launch& launch_;
  const Setup& setup_;
  std::unique_ptr<Rig> rig_;
  std::unique_ptr<Kernel> kernel_;
  std::vector<capture::Argument> arguments_;
  std::vector<std::uint64_t> addresses_;
  /// Has the inputs that hold pointers, with those pointing into this device's allocations.
  std::map<std::size_t, std::string> moved_inputs_;
  std::uint64_t pointers_moved_ = 0;
  std::map<std::string, std::optional<ElementType>> typedefs_;
};

}  // namespace oclze::replay
