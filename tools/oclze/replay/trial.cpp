#include "replay/trial.hpp"

#include "base/error.hpp"
#include "replay/messages.hpp"
#include "replay/trial_run.hpp"
#include "system/child_process.hpp"

namespace oclze::replay {
namespace {

using Message = nlohmann::json;
using Report = std::function<void(const Message&)>;

struct ChildEnd {
  /// Says how the child failed, with the step that it was in.
  std::optional<std::string> failure;
  /// That step was a launch.
  bool was_launching = false;
  /// The captured launch has run once.
  bool has_begun = false;
  bool was_stopped = false;
};

/// Says whether a change was refused before anything ran, so that the next needs no new process.
bool leaves_device_usable(const Error& error) {
  return error.kind == ErrorKind::build_failed || error.kind == ErrorKind::invalid_argument ||
         error.call == "clEnqueueNDRangeKernel" || error.call == "zeKernelSetGroupSize";
}

/// Runs `job` in a child, and hands what it reports to `take`, until that gives false.
ChildEnd in_child(const Capture& capture, const Setup& setup,
                  const std::function<bool()>& should_stop,
                  const std::function<Result<void>(TrialRun&, const Report&)>& job,
                  const std::function<bool(const Message&)>& take) {
  const auto work = [&](const system::Send& send) -> Result<std::string> {
    const Report report = [&](const Message& value) {
      send(to_message({{"value", value}}), patience_for_a_build);
    };
    auto run = TrialRun::begin(capture, setup, [&](std::string_view step, auto patience) {
      send(to_message({{"step", step}, {"seconds", static_cast<double>(patience.count()) / 1000}}),
           patience);
    });
    if (run) send(to_message({{"begun", true}}), patience_for_a_build);
    const auto done = run ? job(**run, report) : run.error();
    if (!done) send(to_message({{"error", oclze::to_string(done.error())}}), patience_for_a_build);
    // The process ends next. A driver that has failed may hang if it is asked to clean up.
    if (run) std::ignore = run->release();
    return "";
  };

  ChildEnd end;
  std::string step = "opening the device";
  double seconds = 0;
  const auto receive = [&](const std::string& text) {
    const Message message = Message::parse(text);
    step = message.value("step", step);
    seconds = message.value("seconds", seconds);
    end.has_begun |= message.contains("begun");
    if (message.contains("error"))
      end.failure = fmt::format("{} failed: {}", step, message.value("error", ""));
    if (message.contains("value")) return take(message["value"]);
    end.was_stopped = should_stop();
    return !end.was_stopped;
  };
  const auto ended = system::run_reporting(work, receive, patience_for_a_build);
  if (!ended) {
    end.failure = ended.error().kind == ErrorKind::timeout
                      ? fmt::format("{} hung: it did not end in {:.0f} s", step, seconds)
                      : fmt::format("{} failed: {}", step, ended.error().message);
    end.was_launching = step.ends_with("launch");
  }
  return end;
}

}  // namespace

Outcome Trials::replay(const Effort& effort) {
  Outcome outcome;
  const auto job = [&](TrialRun& run, const Report& report) -> Result<void> {
    const Outcome replayed = OCLZE_TRY(run.replay(effort));
    report({replayed, run.circumstances()});
    return {};
  };
  const ChildEnd end = in_child(capture_, setup_, should_stop, job, [&](const Message& value) {
    value.at(0).get_to(outcome);
    value.at(1).get_to(circumstances_);
    return true;
  });
  outcome.failure = end.was_stopped ? "it was stopped" : end.failure;
  if (end.was_launching && capture_.launch.has_outputs()) outcome.verdict = Verdict::different;
  return outcome;
}

Outcome Trials::try_alone(const Change& change) const {
  Capture changed = capture_;
  if (change.program) changed.launch.program = *change.program;
  changed.launch.shape.local = change.local;
  Outcome outcome = Trials(changed, setup_).replay();
  if (outcome.failure) outcome.failure = "with the change, " + *outcome.failure;
  return outcome;
}

void Trials::find_varied() {
  varied_.emplace();
  const std::size_t count = circumstances_.is_simulated ? 0 : capture_.launch.memory.size();
  // Other contents may crash the kernel. The next child then goes on with the next memory.
  for (std::size_t next = 0; next < count; ++next) {
    const auto job = [&](TrialRun& run, const Report& report) -> Result<void> {
      for (std::size_t i = next; i < count; ++i) report(OCLZE_TRY(run.takes_other_input(i)));
      return {};
    };
    const ChildEnd end = in_child(capture_, setup_, should_stop, job, [&](const Message& takes) {
      if (takes.get<bool>()) varied_->insert(next);
      return ++next < count;
    });
    if (end.was_stopped) return varied_.reset();
    if (!end.has_begun) return;
  }
}

void Trials::try_each(const std::vector<Change>& changes, const Effort& effort,
                      const std::function<bool(std::size_t, const Outcome&)>& take) {
  if (!varied_ && !changes.empty()) find_varied();
  bool goes_on = varied_.has_value();
  for (std::size_t next = 0; goes_on && next < changes.size();) {
    const auto job = [&](TrialRun& run, const Report& report) -> Result<void> {
      for (std::size_t i = next; i < changes.size(); ++i) {
        const auto outcome = run.try_change(changes[i], *varied_, effort);
        if (!outcome && !leaves_device_usable(outcome.error())) return outcome.error();
        report(outcome ? *outcome : Outcome{.failure = oclze::to_string(outcome.error())});
      }
      return {};
    };
    const ChildEnd end = in_child(capture_, setup_, should_stop, job, [&](const Message& value) {
      goes_on = take(next++, value.get<Outcome>());
      return goes_on;
    });
    goes_on = goes_on && !end.was_stopped;
    if (!end.failure || !goes_on || next == changes.size()) continue;
    const bool is_its_fault = end.has_begun && end.was_launching;
    goes_on = take(next++, {.verdict = is_its_fault ? Verdict::different : Verdict::not_checked,
                            .failure = end.failure});
  }
}

}  // namespace oclze::replay
