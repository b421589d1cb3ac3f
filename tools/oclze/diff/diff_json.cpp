#include "diff/diff.hpp"
#include "inspect/json.hpp"
#include "names/demangle.hpp"
#include "profile/extrapolation.hpp"

namespace oclze::diff {
namespace {

using report::Json;

Json describe_mix(const Pair& pair) {
  Json changes = Json::array();
  for (const MixChange& change : pair.mix) {
    changes.emplace_back(inspect::describe(change.operation))
        .update({{"loop", change.loop != 0 ? Json(change.loop) : Json()},
                 {"old", change.before},
                 {"new", change.after}});
  }
  return changes;
}

}  // namespace

std::string diff_json(const Diff& diff, const std::vector<std::string>& tripped) {
  Json kernels = Json::array();
  for (const Pair& pair : diff.kernels) {
    kernels.push_back({{"name", demangled(pair.either().symbol)},
                       {"status", pair.status()},
                       {"changes", pair.changes()},
                       {"old", pair.before ? describe(*pair.before) : Json()},
                       {"new", pair.after ? describe(*pair.after) : Json()},
                       {"static_mix", describe_mix(pair)}});
    if (pair.assembly) kernels.back()["asm"] = *pair.assembly;
  }
  Json times = Json::array();
  for (const Pair& pair : diff.kernels) {
    const auto& after = pair.after;
    const auto& change = pair.time;
    if (!change) continue;
    times.push_back({{"name", demangled(after->symbol)},
                     {"symbol", after->symbol},
                     {"variant", after->variant()->id},
                     {"label", after->label},
                     {"old_median_ns", whole_ns(change->old_median_ns)},
                     {"new_median_ns", whole_ns(change->new_median_ns)},
                     {"old_mean_ns", whole_ns(change->old_ns)},
                     {"new_mean_ns", whole_ns(change->new_ns)},
                     {"percent", change->percent()},
                     {"verdict", report::word_or_null(to_string(change->verdict))}});
  }
  Json total;
  if (diff.total) {
    total = {{"old_ns", diff.total->old_ns},
             {"new_ns", diff.total->new_ns},
             {"percent", diff.total->percent()},
             {"parts", Json::array()}};
    for (const TotalChange& part : diff.parts)
      total["parts"].push_back({{"name", part.name},
                                {"old_ns", part.old_ns},
                                {"new_ns", part.new_ns},
                                {"old_calls", part.old_calls},
                                {"new_calls", part.new_calls}});
  }
  return report::to_text({{"version", 1},
                          {"total", total},
                          {"kernels", kernels},
                          {"times", times},
                          {"tripped", tripped},
                          {"notes", diff.notes}});
}

}  // namespace oclze::diff
