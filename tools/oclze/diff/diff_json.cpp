#include "base/kernel_names.hpp"
#include "diff/diff.hpp"
#include "inspect/json.hpp"
#include "profile/extrapolation.hpp"

namespace oclze::diff {

std::string diff_json(const Diff& diff, const std::vector<std::string>& tripped) {
  using report::Json;
  Json kernels = Json::array();
  for (const Pair& pair : diff.kernels) {
    kernels.push_back({{"name", demangled(pair.either().symbol)},
                       {"status", pair.status()},
                       {"changes", pair.changes()},
                       {"old", pair.before ? describe(*pair.before) : Json()},
                       {"new", pair.after ? describe(*pair.after) : Json()}});
  }
  Json times = Json::array();
  for (const auto& [symbol, change] : diff.times) {
    times.push_back({{"name", demangled(symbol)},
                     {"symbol", symbol},
                     {"old_median_ns", whole_ns(change.old_ns)},
                     {"new_median_ns", whole_ns(change.new_ns)},
                     {"percent", change.percent()},
                     {"verdict", report::word_or_null(to_string(change.verdict))}});
  }
  return report::to_text({{"version", 1},
                          {"kernels", kernels},
                          {"times", times},
                          {"tripped", tripped},
                          {"notes", diff.notes}});
}

}  // namespace oclze::diff
