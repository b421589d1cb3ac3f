#include "tune/search.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/launch_shape.hpp"
#include "base/text.hpp"
#include "capture/code_file.hpp"
#include "replay/replay.hpp"
#include "tune/group_dependence.hpp"

namespace oclze::tune {
namespace {

using namespace std::chrono_literals;

/// A winner takes at most this part of the time, at the far end of its second interval.
constexpr double worthwhile = 0.95;
constexpr std::size_t finalists = 3;
/// Up to so many combinations of options are all tried. Beyond that, one choice at a time is.
constexpr std::size_t most_combinations = 64;

constexpr replay::Effort first_look{
    .fewest = 2, .most = 12, .time = 250ms, .hopeless = 1.25, .wants_resources = false};
constexpr replay::Effort second_look{.fewest = 9, .most = 61, .time = 2s, .wants_resources = false};

struct Candidate {
  /// Has one option from each choice, or "".
  std::vector<std::string> picks;
  std::optional<Range> local;
  double ratio = 1;

  std::string options() const {
    std::vector<std::string> added = picks;
    std::erase(added, "");
    return join(added, " ");
  }
};

class Search {
 public:
  Search(const replay::Capture& capture, const replay::Setup& setup, const SearchLimits& limits,
         const Progress& progress)
      : launch_(capture.launch), limits_(limits), progress_(progress), trials_(capture, setup) {
    trials_.should_stop = [this] { return must_stop(); };
  }

  Finding run(const Allowances& allowances) && {
    const replay::Outcome baseline =
        trials_.replay({.fewest = 1, .most = 8, .time = 200ms, .wants_resources = false});
    const replay::Circumstances& circumstances = trials_.circumstances();
    finding_.device = circumstances.device;
    if (const auto obstacle = obstacle_in(baseline)) {
      finding_.was_cut_short = baseline.failure && must_stop();
      if (!finding_.was_cut_short) finding_.notes.push_back("It is left alone: " + *obstacle);
      return std::move(finding_);
    }
    const bool may_regroup = allowances.any_local || is_free_of_groups(allowances);
    choices_ = option_choices(launch_, circumstances, baseline.resources, allowances, may_regroup);
    const auto locals =
        may_regroup && (!circumstances.requires_local || !allowances.definitions.empty())
            ? local_sizes(launch_, circumstances)
            : std::vector<std::optional<Range>>();
    const Candidate original{std::vector<std::string>(choices_.size()), launch_.shape.local};
    // A tile's size and a group's may have to change together.
    const bool are_coupled = allowances.any_local && !allowances.definitions.empty();
    const auto combinations = search_options(original);
    std::vector<Candidate> regrouped;
    for (const Candidate& each : are_coupled ? combinations : std::vector{leader_or(original)}) {
      for (const auto& local : locals) regrouped.push_back({each.picks, local});
    }
    look_at(regrouped);
    finding_.was_cut_short = finding_.tried < finding_.planned;
    confirm();
    return std::move(finding_);
  }

 private:
  bool must_stop() const { return limits_.is_interrupted() || Clock::now() > limits_.deadline; }

  std::optional<std::string> obstacle_in(const replay::Outcome& baseline) const {
    if (baseline.failure) return baseline.failure;
    if (trials_.circumstances().is_simulated) return "nothing executes on a simulated GPU";
    if (baseline.verdict != replay::Verdict::different) return std::nullopt;
    return "its replay differs from the program's result, in " +
           replay::difference_text(baseline.differences.front());
  }

  bool is_free_of_groups(const Allowances& allowances) {
    std::string options;
    for (const auto& [macro, values] : allowances.definitions) {
      for (const std::string& value : values) options += fmt::format(" -D{}={}", macro, value);
    }
    const auto reason = group_dependence(launch_, options);
    if (reason)
      finding_.notes.push_back(fmt::format(
          "Its groups are left alone, since {}; --any-local searches them too", *reason));
    return !reason;
  }

  /// Gives the combinations of options that were tried, and the original.
  std::vector<Candidate> search_options(const Candidate& original) {
    std::size_t count = 1;
    for (const Choice& choice : choices_)
      count = std::min(count * (choice.options.size() + 1), most_combinations + 1);
    const bool tries_all = count <= most_combinations;
    std::vector<Candidate> all{original};
    for (std::size_t i = 0; i < choices_.size(); ++i) {
      std::vector<Candidate> added;
      for (const Candidate& base : tries_all ? all : std::vector{leader_or(original)}) {
        for (const std::string& option : choices_[i].options)
          added.emplace_back(base).picks[i] = option;
      }
      look_at(added);
      all.insert(all.end(), added.begin(), added.end());
    }
    return all;
  }

  Candidate leader_or(const Candidate& original) const {
    return leaders_.empty() ? original : leaders_.front();
  }

  tuning::Shape shape_of(const Candidate& candidate) const {
    tuning::Shape shape{launch_.shape.global, launch_.shape.local, {}, candidate.options()};
    if (candidate.local != launch_.shape.local) shape.new_local = candidate.local;
    return shape;
  }

  /// Says why a candidate does not count. One that computes the same must give the same bytes.
  std::optional<std::string> fault_of(const Candidate& candidate,
                                      const replay::Outcome& outcome) const {
    if (outcome.failure) return outcome.failure;
    bool may_round = !trials_.circumstances().is_repeatable;
    for (std::size_t i = 0; i < choices_.size(); ++i)
      may_round |= choices_[i].changes_arithmetic && !candidate.picks[i].empty();
    if (outcome.verdict == replay::Verdict::identical || (may_round && outcome.matches()))
      return std::nullopt;
    return "its result differs, in " + replay::difference_text(outcome.differences.at(0));
  }

  /// Hands each candidate to `take`, with its outcome, or with null if it does not count.
  void measure(const std::vector<Candidate>& candidates, const replay::Effort& effort,
               const std::function<void(Candidate, const replay::Outcome*)>& take) {
    std::vector<replay::Change> changes;
    for (const Candidate& each : candidates) {
      auto& program = programs_[each.options()];
      if (!program && !each.options().empty())
        program = std::make_shared<capture::Program>(
            capture::with_options(launch_.program, each.options()));
      changes.push_back({program, each.local});
    }
    trials_.try_each(changes, effort, [&](std::size_t index, const replay::Outcome& outcome) {
      const auto fault = fault_of(candidates[index], outcome);
      if (fault)
        finding_.skipped.emplace_back(tuning::change_text(shape_of(candidates[index])), *fault);
      take(candidates[index], fault ? nullptr : &outcome);
      return true;
    });
  }

  void look_at(const std::vector<Candidate>& candidates) {
    finding_.planned += candidates.size();
    if (must_stop()) return;
    measure(candidates, first_look, [&](Candidate candidate, const replay::Outcome* outcome) {
      ++finding_.tried;
      const auto median = [](const auto& times) {
        return static_cast<double>(replay::median_of(times).value_or(1));
      };
      const double ratio =
          outcome != nullptr ? median(outcome->times_ns) / median(outcome->baseline_times_ns) : 1;
      candidate.ratio = ratio;
      if (ratio <= worthwhile)
        leaders_.insert(std::ranges::upper_bound(leaders_, ratio, {}, &Candidate::ratio),
                        std::move(candidate));
      progress_(finding_, leaders_.empty() ? 1 : leaders_.front().ratio);
    });
  }

  /// The best of many first looks is partly luck, so the leaders are measured in a new process.
  void confirm() {
    leaders_.resize(std::min(leaders_.size(), must_stop() ? 1 : finalists));
    trials_.should_stop = [] { return false; };
    measure(leaders_, second_look, [&](const Candidate& candidate, const replay::Outcome* outcome) {
      const auto ratio = outcome != nullptr ? outcome->ratio() : std::nullopt;
      if (!ratio || ratio->high > worthwhile ||
          (finding_.winner && ratio->value >= finding_.ratio.value))
        return;
      finding_.winner = shape_of(candidate);
      finding_.winner->speedup = 1 / ratio->value;
      finding_.ratio = *ratio;
    });
  }

  const capture::Launch& launch_;
  const SearchLimits& limits_;
  const Progress& progress_;
  replay::Trials trials_;
  std::vector<Choice> choices_;
  std::map<std::string, std::shared_ptr<const capture::Program>> programs_;
  /// Has the candidates that seemed worthwhile at a first look, the fastest first.
  std::vector<Candidate> leaders_;
  Finding finding_;
};

}  // namespace

Finding search(const replay::Capture& capture, const replay::Setup& setup,
               const Allowances& allowances, const SearchLimits& limits, const Progress& progress) {
  return Search(capture, setup, limits, progress).run(allowances);
}

}  // namespace oclze::tune
