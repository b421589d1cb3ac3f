#include "recording/explain/changes.hpp"

#include "base/text.hpp"

namespace oclze::recording {
namespace {

std::string why_never_met(const ChangeTotals& change, const Summary& summary) {
  if (change.kernel.empty()) return "the program built nothing";
  const auto nearest = nearest_kernels(summary, change.kernel);
  return nearest.empty()
             ? "no kernel was launched"
             : "no kernel of that name was launched; the nearest are " + join(nearest, ", ");
}

}  // namespace

void ChangeCounter::on_event(std::uint32_t /*thread*/, const trace::Event& event) {
  using State = trace::Change::State;
  const auto* change = std::get_if<trace::Change>(&event);
  if (change == nullptr) return;
  ChangeTotals& totals = by_id_[change->id];
  if (change->state == State::applied) ++totals.applied;
  if (change->state == State::left_out && !totals.left_out) totals.left_out = change->text;
  if (change->state == State::failed && !totals.failure) totals.failure = change->text;
  if (change->state != State::asked || !totals.description.empty()) return;
  order_.push_back(change->id);
  totals.kernel = change->kernel;
  totals.description = change->text;
  totals.is_required = change->is_required != 0;
}

std::vector<ChangeTotals> ChangeCounter::finish(const Summary& summary) && {
  std::vector<ChangeTotals> list;
  for (const std::uint64_t id : order_) {
    ChangeTotals& change = list.emplace_back(std::move(by_id_[id]));
    // A rule that was applied may still have passed other variants and shapes by.
    if (change.failure || (change.applied > 0 && !change.kernel.empty())) {
      change.left_out.reset();
    } else if (change.applied == 0) {
      change.left_out = change.left_out.value_or(why_never_met(change, summary));
      if (change.is_required) std::swap(change.failure, change.left_out);
    }
  }
  return list;
}

}  // namespace oclze::recording
