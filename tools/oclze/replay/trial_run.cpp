#include "replay/trial_run.hpp"
#include <fcntl.h>

#include <algorithm>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "device/simulated.hpp"
#include "inspect/formats.hpp"

namespace oclze::replay {
namespace {

using namespace std::chrono_literals;
using std::chrono::duration_cast;
using std::chrono::milliseconds;

/// A kernel's printf is shown for the first launch, and not for each repeat.
void silence_output() {
  std::fflush(stdout);
  if (const Descriptor nowhere = open_file("/dev/null", O_WRONLY))
    dup2(nowhere.get(), STDOUT_FILENO);
}

bool is_blank(std::string_view bytes) {
  return bytes.find_first_not_of('\0') == std::string_view::npos;
}

bool wants_more(const Effort& effort, std::size_t count,
                std::chrono::steady_clock::time_point start) {
  return count < effort.fewest ||
         (count < effort.most && std::chrono::steady_clock::now() - start < effort.time);
}

}  // namespace

Result<std::unique_ptr<TrialRun>> TrialRun::begin(const Capture& capture, const Setup& setup,
                                                  Announce announce) {
  auto run = std::make_unique<TrialRun>(setup, std::move(announce),
                                        OCLZE_TRY(Stage::open(capture, setup)));
  run->announce_("the build", patience_for_a_build);
  OCLZE_TRY(run->stage_.set_up());
  OCLZE_TRY(run->judge_.check_types());

  // A first launch may compile, and this device may be far slower than the captured one.
  const std::chrono::nanoseconds captured(capture.launch.duration_ns.value_or(0) %
                                          (std::uint64_t{1} << 50));
  run->patience_ =
      setup.timeout() ? *setup.timeout() : 120s + duration_cast<milliseconds>(20 * captured);
  const auto start = Clock::now();
  run->reference_ = OCLZE_TRY(run->outputs_of(run->baseline()));
  if (!setup.timeout())
    run->patience_ = 20s + duration_cast<milliseconds>(20 * (Clock::now() - start));
  silence_output();
  return run;
}

Result<Outputs> TrialRun::outputs_of(const Contestant& contestant,
                                     const std::set<std::size_t>& varied) {
  announce_("restoring the inputs", patience_for_a_build);
  OtherInputs others;
  for (const std::size_t memory : varied) others[memory] = other_input(memory);
  OCLZE_TRY(stage_.restore(others));
  announce_(contestant.step, patience_);
  OCLZE_TRY(stage_.launch(contestant.kernel, contestant.local));
  announce_("comparing the outputs", patience_for_a_build);
  Outputs outputs = OCLZE_TRY(stage_.read());
  written_.merge(stage_.written_in(outputs));
  return outputs;
}

Result<void> TrialRun::time_once(const Contestant& contestant, std::vector<std::uint64_t>& times) {
  announce_(contestant.step, patience_);
  OCLZE_TRY(stage_.restore_only(written_));
  const auto ns = OCLZE_TRY(stage_.launch(contestant.kernel, contestant.local));
  if (!ns) return make_error(ErrorKind::driver, "the driver gave no time for a launch");
  times.push_back(*ns);
  return {};
}

void TrialRun::add_figures(Kernel& kernel) {
  Rig& rig = stage_.rig();
  rig.add_slow_figures(kernel);
  if (!rig.device.intel || rig.device.type != DeviceType::gpu) return;
  // Intel's older drivers tell the registers only in the binary.
  for (const inspect::Kernel& listed : inspect::read_binary(rig.binary_of(kernel)).value_or({})) {
    if (listed.symbol == launch_.kernel) inspect::fill_gaps(kernel.resources, listed.resources);
  }
}

Result<Outcome> TrialRun::replay(const Effort& effort) {
  Outcome outcome;
  if (effort.wants_resources) add_figures(stage_.kernel());
  outcome.resources = stage_.kernel().resources;
  if (stage_.pointers_moved() > 0) {
    outcome.notes.push_back(
        fmt::format("{} words were taken for stored pointers, and moved to the new addresses",
                    stage_.pointers_moved()));
  }
  if (stage_.rig().device.simulated) {
    outcome.notes.push_back(fmt::format("it was built and launched, but {}", simulated_reason));
    return outcome;
  }
  if (launch_.has_outputs()) {
    outcome.differences = judge_.compare_with_capture(reference_);
    outcome.verdict = verdict_of(outcome.differences);
  } else {
    outcome.notes.emplace_back("the capture has no outputs to compare with");
  }
  for (const auto start = Clock::now(); wants_more(effort, outcome.times_ns.size(), start);)
    OCLZE_TRY(time_once(baseline(), outcome.times_ns));
  announce_("comparing the outputs", patience_for_a_build);
  is_repeatable_ = OCLZE_TRY(stage_.read()).contents == reference_.contents;
  if (!is_repeatable_)
    outcome.notes.emplace_back(
        "two launches with the same inputs gave different bytes, as a race or an atomic can");
  for (const auto& [memory, guard] : reference_.overruns)
    outcome.notes.push_back("the captured kernel writes past the end of " +
                            judge_.label_of(memory));
  if (written_.empty()) outcome.notes.emplace_back("the launch leaves its memory as it found it");
  return outcome;
}

Circumstances TrialRun::circumstances() {
  const DeviceInfo& device = stage_.rig().device;
  const Kernel& kernel = stage_.kernel();
  Circumstances known{.device = device.name,
                      .is_simulated = device.simulated,
                      .is_intel_gpu = device.intel && device.type == DeviceType::gpu,
                      .has_large_registers = device.large_registers.value_or(false),
                      .sub_group_sizes = device.sub_group_sizes,
                      .max_group_shape = device.max_group_shape,
                      .max_group_size = device.max_group_size.value_or(1),
                      .requires_local = kernel.required_local.has_value(),
                      .is_repeatable = is_repeatable_};
  for (const capture::Argument& argument : stage_.arguments())
    known.argument_types.push_back(argument.type.value_or(""));
  return known;
}

std::string TrialRun::other_input(std::size_t memory) const {
  const std::string_view input = stage_.input(memory);
  return is_blank(input) ? reference_.contents[memory] : std::string(input.size(), '\0');
}

Result<bool> TrialRun::takes_other_input(std::size_t memory) {
  const auto& arguments = stage_.arguments();
  bool may_be_written = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    may_be_written |= arguments[i].kind == capture::Argument::Kind::memory &&
                      arguments[i].memory == memory && !stage_.kernel().is_constant[i];
  }
  if (!may_be_written || stage_.holds_pointers(memory) || is_blank(reference_.contents[memory]))
    return false;

  Outputs outputs = OCLZE_TRY(outputs_of(baseline(), {memory}));
  if (is_blank(stage_.input(memory))) {
    const Outputs again = OCLZE_TRY(outputs_of(baseline(), {memory}));
    return outputs.overruns.empty() && outputs.contents == again.contents;
  }
  // Zeros must change nothing, but for staying where the launch does not write.
  std::string& written = outputs.contents[memory];
  if (is_blank(written)) return false;
  for (std::size_t i = 0; i < written.size(); ++i) {
    const char expected = reference_.contents[memory][i];
    if (written[i] == '\0' && expected == stage_.input(memory)[i]) written[i] = expected;
  }
  return verdict_of(judge_.compare(reference_, outputs)) != Verdict::different;
}

Result<Kernel*> TrialRun::kernel_for(const Change& change, const Effort& effort) {
  if (change.program && change.program != last_program_) {
    announce_("the changed build", patience_for_a_build);
    last_kernel_ = OCLZE_TRY(stage_.build(*change.program));
    last_program_ = change.program;
  }
  Kernel& kernel = change.program ? *last_kernel_ : stage_.kernel();
  if (effort.wants_resources) add_figures(kernel);
  return &kernel;
}

Result<Outcome> TrialRun::try_change(const Change& change, const std::set<std::size_t>& varied,
                                     const Effort& effort) {
  const Contestant changed{*OCLZE_TRY(kernel_for(change, effort)), change.local,
                           "the changed launch"};
  Outcome outcome{.resources = changed.kernel.resources};
  const Outputs outputs = OCLZE_TRY(outputs_of(changed));
  if (stage_.rig().device.simulated) return outcome;
  outcome.differences = judge_.compare(reference_, outputs);
  outcome.verdict = verdict_of(outcome.differences);
  if (outcome.verdict != Verdict::different && !varied.empty()) {
    if (!varied_reference_) varied_reference_ = OCLZE_TRY(outputs_of(baseline(), varied));
    auto differences = judge_.compare(*varied_reference_, OCLZE_TRY(outputs_of(changed, varied)));
    if (verdict_of(differences) > outcome.verdict) {
      outcome.differences = std::move(differences);
      outcome.verdict = verdict_of(outcome.differences);
      outcome.notes.emplace_back(
          "this shows once the output starts with other contents than the captured ones, which "
          "hide it");
    }
  }

  // The order alternates, so that neither always runs on what the other left in the caches.
  std::size_t losses = 0;
  for (const auto start = Clock::now(); wants_more(effort, outcome.times_ns.size(), start);) {
    const bool is_first = outcome.times_ns.size() % 2 == 1;
    if (is_first) OCLZE_TRY(time_once(changed, outcome.times_ns));
    OCLZE_TRY(time_once(baseline(), outcome.baseline_times_ns));
    if (!is_first) OCLZE_TRY(time_once(changed, outcome.times_ns));
    if (static_cast<double>(outcome.times_ns.back()) >
        effort.hopeless * static_cast<double>(outcome.baseline_times_ns.back()))
      ++losses;
    if (losses == 2 && outcome.times_ns.size() == 2) break;
  }
  return outcome;
}

}  // namespace oclze::replay
