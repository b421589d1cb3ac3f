#include "recording/model.hpp"

#include "base/error.hpp"
#include "recording/explain/explanation.hpp"

namespace oclze::recording {

Result<Model> read_model(const fs::path& folder, const Needs& needs) {
  const auto recording = OCLZE_TRY(trace::open_recording(folder));

  std::map<Grouping, Summarizer> summarizers;
  Catalogue catalogue;
  std::vector<Listener*> listeners{&catalogue};
  const auto summarizer_for = [&](Grouping grouping) -> Summarizer& {
    const auto [place, is_new] = summarizers.try_emplace(grouping, grouping, catalogue, recording);
    if (is_new) listeners.push_back(&place->second);
    return place->second;
  };
  for (const Grouping grouping : needs.summaries) summarizer_for(grouping);
  std::optional<TimelineBuilder> timeline;
  if (const auto& slices = needs.timeline) {
    timeline.emplace(recording, catalogue, summarizer_for(slices->grouping), slices->most);
    listeners.push_back(&*timeline);
  }
  std::optional<Explainer> explainer;
  if (needs.explanation) {
    summarizer_for({});
    std::ranges::copy(explainer.emplace(recording, catalogue).listeners(),
                      std::back_inserter(listeners));
  }

  const trace::Notes notes = walk(recording, listeners);
  catalogue.finish();

  Model model;
  for (auto& [grouping, summarizer] : summarizers)
    model.summaries.emplace(grouping, std::move(summarizer).finish(recording, notes));
  if (timeline)
    model.timeline = std::move(*timeline).finish(model.summary(needs.timeline->grouping));
  if (explainer) {
    const auto explanation =
        std::make_shared<Explanation>(std::move(*explainer).finish(model.summary({})));
    for (auto& [grouping, summary] : model.summaries) {
      summary.explanation = explanation;
      add_captures(folder, summary);
    }
  }
  return model;
}

Result<Summary> summarize(const fs::path& folder, Grouping grouping) {
  Model model = OCLZE_TRY(read_model(folder, {.summaries = {grouping}}));
  return std::move(model.summaries.at(grouping));
}

Result<Summary> explain(const fs::path& folder, Grouping grouping) {
  Model model = OCLZE_TRY(read_model(folder, {.summaries = {grouping}, .explanation = true}));
  return std::move(model.summaries.at(grouping));
}

}  // namespace oclze::recording
