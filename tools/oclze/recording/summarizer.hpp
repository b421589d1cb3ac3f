#pragma once

#include <map>
#include <tuple>

#include "names/shorten.hpp"
#include "recording/catalogue.hpp"
#include "recording/costly_shapes.hpp"
#include "recording/open_row.hpp"
#include "recording/summary.hpp"

namespace oclze::recording {

/// Computes a Summary. Its memory grows with the number of rows, not of launches.
class Summarizer final : public Listener {
 public:
  /// The catalogue must be on the same walk.
  Summarizer(Grouping grouping, Catalogue& catalogue, const trace::Recording& recording)
      : grouping_(grouping),
        catalogue_(catalogue),
        shapes_(grouping.by_shape ? CostlyShapes(recording, grouping.most_shapes)
                                  : CostlyShapes()) {}

  void begin_process(const trace::Process& process) override;
  trace::CommandSink sink_for(const trace::Site& site) override;
  void end_process() override;

  /// Gives the id of the site's row, or nothing if the grouping leaves the site out.
  std::optional<std::size_t> row_id(const trace::Site& site);

  /// The catalogue must be finished. `walked` has the notes of the walk.
  Summary finish(const trace::Recording& recording, trace::Notes walked) &&;

 private:
  /// The last part holds the shape and the tile.
  using Key =
      std::tuple<trace::Activity, std::string, trace::Direction, const Variant*, std::string>;

  OpenRow* row_for(const trace::Site& site);
  void note_for_process(const trace::Command& command, const Row& row);

  void close_rows();
  /// Sums the kernels' rows over their devices, and unless `keeps_programs` over their inputs too.
  std::vector<Row> roll_up(std::span<const OpenRow* const> by_id, const ShortNames& names,
                           bool keeps_programs) const;
  void complete_abrupt_ends(const trace::Recording& recording);

  Grouping grouping_;
  Catalogue& catalogue_;
  CostlyShapes shapes_;
  const trace::Process* process_ = nullptr;
  Summary summary_;
  std::map<Key, OpenRow> rows_;
  std::set<OpenRow*> rows_of_process_;
  std::map<std::string, std::string> demangled_;
};

}  // namespace oclze::recording
