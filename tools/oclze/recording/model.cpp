#include "recording/model.hpp"

#include "base/error.hpp"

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

  const trace::Notes notes = walk(recording, listeners);
  catalogue.finish();

  Model model;
  for (auto& [grouping, summarizer] : summarizers)
    model.summaries.emplace(grouping, std::move(summarizer).finish(recording, notes));
  if (timeline)
    model.timeline = std::move(*timeline).finish(model.summary(needs.timeline->grouping));
  return model;
}

Result<Summary> summarize(const fs::path& folder, Grouping grouping) {
  Model model = OCLZE_TRY(read_model(folder, {.summaries = {grouping}}));
  return std::move(model.summaries.at(grouping));
}

}  // namespace oclze::recording
