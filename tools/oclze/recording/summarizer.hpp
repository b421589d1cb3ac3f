#pragma once

#include <map>
#include <tuple>

#include "profile/aggregator.hpp"
#include "recording/summary.hpp"
#include "recording/walk.hpp"

namespace oclze::recording {

/// Computes a Summary. Its memory grows with the number of rows, not of launches.
class Summarizer final : public Listener {
 public:
  explicit Summarizer(Grouping grouping) : grouping_(grouping) {}

  void begin_process(const trace::Process& process) override;
  trace::CommandSink sink_for(const trace::Site& site) override;

  /// Gives the id of the site's row, or nothing if the grouping leaves the site out.
  std::optional<std::size_t> row_id(const trace::Site& site);

  /// `notes` are those from opening and walking the recording.
  Summary finish(const trace::Recording& recording, std::vector<std::string> notes) &&;

 private:
  struct OpenRow {
    Row row;
    Tally tally;
    std::uint64_t passed_over = 0;
    std::uint64_t only_counted = 0;
    std::map<std::uint64_t, Extrapolation> by_rank;
    /// Each process compiles for itself, so each has a first launch.
    const trace::Process* last_process = nullptr;

    Row close() &&;
  };
  using Key = std::tuple<trace::Activity, std::string, trace::Direction, std::uint64_t>;

  OpenRow* row_for(const trace::Site& site);
  void add(const trace::Command& command, Draw draw, OpenRow& open);

  void complete_abrupt_ends(const trace::Recording& recording);

  Grouping grouping_;
  const trace::Process* process_ = nullptr;
  Summary summary_;
  std::map<Key, OpenRow> rows_;
};

}  // namespace oclze::recording
