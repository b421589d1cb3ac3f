#pragma once

#include <map>
#include <span>

#include "profile/tally.hpp"
#include "recording/row.hpp"
#include "trace/reader.hpp"

namespace oclze::recording {

/// A row while its commands are being added.
class OpenRow {
 public:
  /// `row` says what the commands have in common.
  explicit OpenRow(Row row) : row_(std::move(row)) {}

  const Row& row() const { return row_; }
  std::uint64_t passed_over() const { return passed_over_; }
  /// Gives the durations to compare with another run's. A first launch that is not cold is still
  /// slow, and would blur a few later ones, so it is left out where enough of those remain.
  Distribution warm() const {
    Distribution later = tally_.later();
    const std::uint64_t count = later.summary().value_or(Durations()).count;
    return count >= fewest_to_compare ? later : tally_.warm();
  }

  void add_site(const trace::Site& site);
  /// `work` is the hash of the command's shape.
  void add(const trace::Command& command, Draw draw, std::uint64_t work,
           std::optional<std::uint64_t> rank);
  /// Each process compiles for itself, so each has a first launch.
  void end_process();

  /// Gives the row that sums these. It has the name, shape and tile of the first.
  static Row close(std::span<const OpenRow* const> parts);

 private:
  struct Launch {
    std::uint64_t start_ns;
    std::uint64_t duration_ns;
    std::uint64_t work;
    Draw draw;
  };

  void add_launch(Launch launch);

  Row row_;
  Tally tally_;
  std::uint64_t passed_over_ = 0;
  std::uint64_t only_counted_ = 0;
  std::map<std::uint64_t, Extrapolation> by_rank_;
  /// The process's earliest launch so far. Threads' records are not in the order of time.
  std::optional<Launch> earliest_;
};

}  // namespace oclze::recording
