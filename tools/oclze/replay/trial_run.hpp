#pragma once

#include "replay/stage.hpp"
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

  TrialRun(const Capture& capture, Announce announce, Stage stage)
      : launch_(capture.launch), announce_(std::move(announce)), stage_(std::move(stage)) {}

  Result<Outcome> replay(const Effort& effort);
  Circumstances circumstances();

  /// Says whether the launch gives the same outputs with zeros in this memory, and writes to it.
  Result<bool> overwrites(std::size_t memory);

  /// An earlier launch of the program's may have left the right result in its output. So a change
  /// is also run with zeros in the `overwritten` memories, where it cannot pass by writing nothing.
  Result<Outcome> try_change(const Change& change, const std::set<std::size_t>& overwritten,
                             const Effort& effort);

 private:
  using Clock = std::chrono::steady_clock;

  struct Contestant {
    Kernel& kernel;
    std::optional<Range> local;
    const char* step;
  };

  Contestant baseline() { return {stage_.kernel(), launch_.shape.local, "the captured launch"}; }
  Result<Contents> outputs_of(const Contestant& contestant,
                              const std::set<std::size_t>& blank = {});
  Result<void> time_once(const Contestant& contestant, std::vector<std::uint64_t>& times);
  void add_figures(Kernel& kernel);
  Result<Kernel*> kernel_for(const Change& change, const Effort& effort);

  const capture::Launch& launch_;
  Announce announce_;
  Stage stage_;
  std::chrono::milliseconds patience_{};
  Contents reference_;
  std::optional<Contents> blank_reference_;
  /// Has the memories that any launch so far has changed.
  std::set<std::size_t> written_;
  bool is_repeatable_ = true;
  std::shared_ptr<const capture::Program> last_program_;
  std::unique_ptr<Kernel> last_kernel_;
};

}  // namespace oclze::replay
