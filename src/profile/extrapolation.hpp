#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include <oclze/kernel_stats.hpp>

#include "base/pick.hpp"

namespace oclze {

/// Rounds, and stops short of overflow.
std::uint64_t whole_ns(double ns);

/// Estimates the time of the launches that sampling passed over, from timed ones of the same size
/// class that had the same chance.
class Extrapolation {
 public:
  void add_calls(Draw draw, std::uint64_t count = 1) {
    if (draw.pick == Pick::passed_over) class_of(draw).passed_over += count;
  }
  /// A call that was passed over may never have run. Its whole estimate goes into the margin.
  void note_in_flight(Draw draw) {
    if (draw.pick == Pick::passed_over) ++class_of(draw).in_flight;
  }
  void add_duration(std::uint64_t ns, Draw draw);

  /// Empty if no launch was passed over. `timed` is all that has a time.
  static std::optional<Estimate> estimate(std::span<const Extrapolation* const> parts,
                                          const Durations& timed);

 private:
  /// Welford's running mean and variance.
  struct Moments {
    void add(double value);

    double count = 0;
    double mean = 0;
    double squares = 0;
  };

  struct SizeClass {
    std::uint64_t passed_over = 0;
    std::uint64_t in_flight = 0;
    Moments drawn;
    Moments drawn_and_early;
  };

  SizeClass& class_of(Draw draw) { return classes_[{draw.size_class, draw.level}]; }

  std::map<std::pair<std::uint8_t, std::uint8_t>, SizeClass> classes_;
};

/// `stats.time` or `stats.warm`, with a count, total and mean that include what was passed over.
std::optional<Durations> projected(const KernelStats& stats, const std::optional<Durations>& timed);

}  // namespace oclze
