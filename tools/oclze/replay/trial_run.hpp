#pragma once

#include "replay/judge.hpp"
#include "replay/trial.hpp"

namespace oclze::replay {

/// Tells the parent what the child does next, and how long that may take.
using Announce = std::function<void(std::string_view step, std::chrono::milliseconds patience)>;

inline constexpr std::chrono::minutes patience_for_a_build{10};

/// The part of `Trials` that runs in the child process.
class TrialRun {
 public:
  /// Builds the captured program, and launches it once.
  static Result<std::unique_ptr<TrialRun>> begin(const Capture& capture, const Setup& setup,
                                                 Announce announce);

  TrialRun(const Setup& setup, Announce announce, Stage stage)
      : launch_(stage.captured()),
        announce_(std::move(announce)),
        stage_(std::move(stage)),
        judge_(stage_, setup) {}

  Result<Outcome> replay(const Effort& effort);
  Circumstances circumstances();

  /// The captured contents of an output can hide a wrong change. One that held the result already
  /// hides a change that writes too little, and one that held zeros a change that adds nothing to
  /// it. This says whether the launch also runs well with `other_input` in such a memory.
  Result<bool> takes_other_input(std::size_t memory);

  /// The change is compared a second time, with other inputs in the `varied` memories.
  Result<Outcome> try_change(const Change& change, const std::set<std::size_t>& varied,
                             const Effort& effort);

 private:
  using Clock = std::chrono::steady_clock;

  struct Contestant {
    Kernel& kernel;
    std::optional<Range> local;
    const char* step;
  };

  Contestant baseline() { return {stage_.kernel(), launch_.shape.local, "the captured launch"}; }
  Result<Outputs> outputs_of(const Contestant& contestant,
                             const std::set<std::size_t>& varied = {});
  /// Gives the launch's own output for a memory that held zeros, and zeros for any other.
  std::string other_input(std::size_t memory) const;
  Result<void> time_once(const Contestant& contestant, std::vector<std::uint64_t>& times);
  void add_figures(Kernel& kernel);
  Result<Kernel*> kernel_for(const Change& change, const Effort& effort);

  const capture::Launch& launch_;
  Announce announce_;
  Stage stage_;
  Judge judge_;
  std::chrono::milliseconds patience_{};
  Outputs reference_;
  std::optional<Outputs> varied_reference_;
  /// Has the memories that any launch so far has changed.
  std::set<std::size_t> written_;
  bool is_repeatable_ = true;
  std::shared_ptr<const capture::Program> last_program_;
  std::unique_ptr<Kernel> last_kernel_;
};

}  // namespace oclze::replay
