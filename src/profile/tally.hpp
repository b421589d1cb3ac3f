#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <oclze/launch_shape.hpp>

#include "profile/distribution.hpp"
#include "profile/extrapolation.hpp"

namespace oclze {

/// Says which launches a launch is compared with, to see whether it is cold.
struct Likeness {
  /// Hashes what the launches that do the same work have in common.
  std::uint64_t work = 0;
  /// True for a variant's first launch in a process. Only that can be cold.
  bool is_first = false;
};

/// Hashes a launch's global and local size.
std::uint64_t hash_of(const std::optional<LaunchShape>& shape);

/// The statistics of a series of launches.
class Tally {
 public:
  void add_calls(Draw draw = {}, std::uint64_t count = 1) {
    extrapolation_.add_calls(draw, count);
    calls_ += count;
  }
  void note_in_flight(Draw draw) { extrapolation_.note_in_flight(draw); }
  /// From now on, keeps apart the launches that a first launch with this work is compared with.
  void expect_first(std::uint64_t work) { alike_.try_emplace(work); }
  void add_duration(std::uint64_t ns, Likeness likeness = {}, Draw draw = {}) {
    if (draw.pick != Pick::certain) extrapolation_.add_duration(ns, draw);
    if (likeness.is_first) [[unlikely]]
      return firsts_.push_back({ns, likeness.work});
    const auto alike = alike_.find(likeness.work);
    (alike != alike_.end() ? alike->second : others_).add(ns);
  }

  /// Gives the durations without cold launches.
  Distribution warm() const;
  /// Gives the durations without any first launch.
  Distribution later() const;
  /// Sums several tallies. Each has its own cold launches and its own estimate.
  static KernelStats summary(std::string name, std::span<const Tally* const> tallies);

 private:
  struct First {
    std::uint64_t ns;
    std::uint64_t work;
  };

  bool is_cold(const First& first) const;

  std::uint64_t calls_ = 0;
  std::vector<First> firsts_;
  std::map<std::uint64_t, Distribution> alike_;
  Distribution others_;
  Extrapolation extrapolation_;
};

/// The order of a ranking: by warm total, and then by calls.
bool costs_more(const KernelStats& a, const KernelStats& b);

}  // namespace oclze
